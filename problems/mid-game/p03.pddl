; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %......%%..........%%......%
; % %%%%.%%.%%%%%%%%.%%.%%%%o%
; % %%%%.%%.%%%%%%%%.%%.%%%%.%
; %               ...........%
; %%% %%.%%%%%.%% %%%%%.%%.%%%
; %%% %%.%%%%%.%% %%%%%.%%.%%%
; %%% %%.%%%%%.%% %%%%%.%%.%%%
; T   %%.......%%    ...%%.  T
; %%% %%%%% %%%%%%%% %%%%%.%%%
; %%% %%%%% %%%%%%%% %%%%%.%%%
; %%%                     .%%%
; %%% %%%%% %%%--%%% %%%%%.%%%
; %%% %%%%% %NNNNNN% %%%%%.%%%
; %%% %%    %NNNNNN%    %%.%%%
; %%% %% %% %NNNNNN% %% %%.%%%
; %%% %% %% %%%%%%%% %% %%.%%%
; T      %%     g    %%  P   T
; %%%.%%%%%%%% %% %%%%%%%%.%%%
; %%%.%%%%%%%% %% %%%%%%%%.%%%
; %%%.......   %%          %%%
; %%%.%%%%%.%%%%%%%%.%%%%% %%%
; %%%.%%%%%.%%%%%%%%.%%%%% %%%
; %...........          ..   %
; %.%%%%.%%%%% %% %%%%% %%%% %
; %.%%%%.%%%%% %% %%%%% %%%% %
; %.%%%%.%%    %%    %% %%%% %
; %o%%%%.%% %%%%%%%% %% %%%% %
; %.%%%%.%% %%%%%%%% %% %%%% %
; %........                  %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c1-1 c6-3 c9-3 c18-3 c21-3 c3-4 c6-4 c9-4 c12-4 c15-4 c16-4 c17-4
    c18-4 c19-4 c20-4 c21-4 c22-4 c23-4 c24-4 c25-4 c6-5 c12-5 c21-5 c24-5
    c24-7 c3-8 c8-8 c9-8 c10-8 c18-8 c19-8 c24-8 c24-9 c24-10 c3-11 c9-11
    c18-11 c24-11 c24-12 c9-14 c18-14 c24-16 c3-17 c12-17 c15-17 c23-17 c24-17 c3-18
    c24-18 c3-19 c24-19 c3-20 c4-20 c8-20 c9-20 c18-20 c24-20 c3-21 c9-21 c18-21
    c3-22 c9-22 c18-22 c2-23 c3-23 c4-23 c5-23 c6-23 c7-23 c8-23 c9-23 c10-23
    c11-23 c12-23 c15-23 c18-23 c21-23 c22-23 c23-23 c24-23 c6-24 c6-28 c5-29 c6-29
    c7-29 c8-29 c9-29 c18-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83 s84 s85 s86 s87 s88 s89 s90 s91 s92 s93 s94 s95
    s96 s97 s98 s99 s100 s101 s102 s103 s104 s105 s106 s107 s108 s109 s110
    - segment)
  (:init
    (at c23-17)
    (= (total-cost) 0)
    (joins s0 c3-4 c1-1) (joins s0 c1-1 c3-4) (= (moves s0) 5)
    (joins s1 c1-1 c6-3) (joins s1 c6-3 c1-1) (= (moves s1) 7)
    (joins s2 c6-3 c6-4) (joins s2 c6-4 c6-3) (= (moves s2) 1)
    (joins s3 c3-4 c3-8) (joins s3 c3-8 c3-4) (= (moves s3) 4)
    (joins s4 c3-4 c6-4) (joins s4 c6-4 c3-4) (= (moves s4) 3)
    (joins s5 c6-4 c6-5) (joins s5 c6-5 c6-4) (= (moves s5) 1)
    (joins s6 c6-5 c8-8) (joins s6 c8-8 c6-5) (= (moves s6) 5)
    (joins s7 c8-8 c9-8) (joins s7 c9-8 c8-8) (= (moves s7) 1)
    (joins s8 c6-4 c9-4) (joins s8 c9-4 c6-4) (= (moves s8) 3)
    (joins s9 c9-4 c9-3) (joins s9 c9-3 c9-4) (= (moves s9) 1)
    (joins s10 c9-3 c18-3) (joins s10 c18-3 c9-3) (= (moves s10) 13)
    (joins s11 c18-3 c18-4) (joins s11 c18-4 c18-3) (= (moves s11) 1)
    (joins s12 c9-4 c12-4) (joins s12 c12-4 c9-4) (= (moves s12) 3)
    (joins s13 c12-4 c12-5) (joins s13 c12-5 c12-4) (= (moves s13) 1)
    (joins s14 c12-5 c10-8) (joins s14 c10-8 c12-5) (= (moves s14) 5)
    (joins s15 c10-8 c9-8) (joins s15 c9-8 c10-8) (= (moves s15) 1)
    (joins s16 c12-4 c15-4) (joins s16 c15-4 c12-4) (= (moves s16) 3)
    (joins s17 c15-4 c18-8) (joins s17 c18-8 c15-4) (= (moves s17) 7)
    (joins s18 c15-4 c16-4) (joins s18 c16-4 c15-4) (= (moves s18) 1)
    (joins s19 c16-4 c17-4) (joins s19 c17-4 c16-4) (= (moves s19) 1)
    (joins s20 c17-4 c18-4) (joins s20 c18-4 c17-4) (= (moves s20) 1)
    (joins s21 c18-4 c19-4) (joins s21 c19-4 c18-4) (= (moves s21) 1)
    (joins s22 c19-4 c20-4) (joins s22 c20-4 c19-4) (= (moves s22) 1)
    (joins s23 c20-4 c21-4) (joins s23 c21-4 c20-4) (= (moves s23) 1)
    (joins s24 c21-4 c21-3) (joins s24 c21-3 c21-4) (= (moves s24) 1)
    (joins s25 c21-3 c25-4) (joins s25 c25-4 c21-3) (= (moves s25) 11)
    (joins s26 c25-4 c24-4) (joins s26 c24-4 c25-4) (= (moves s26) 1)
    (joins s27 c21-4 c21-5) (joins s27 c21-5 c21-4) (= (moves s27) 1)
    (joins s28 c21-5 c19-8) (joins s28 c19-8 c21-5) (= (moves s28) 5)
    (joins s29 c19-8 c18-8) (joins s29 c18-8 c19-8) (= (moves s29) 1)
    (joins s30 c21-4 c22-4) (joins s30 c22-4 c21-4) (= (moves s30) 1)
    (joins s31 c22-4 c23-4) (joins s31 c23-4 c22-4) (= (moves s31) 1)
    (joins s32 c23-4 c24-4) (joins s32 c24-4 c23-4) (= (moves s32) 1)
    (joins s33 c24-4 c24-5) (joins s33 c24-5 c24-4) (= (moves s33) 1)
    (joins s34 c24-5 c24-7) (joins s34 c24-7 c24-5) (= (moves s34) 2)
    (joins s35 c24-7 c24-8) (joins s35 c24-8 c24-7) (= (moves s35) 1)
    (joins s36 c3-8 c24-8) (joins s36 c24-8 c3-8) (= (moves s36) 7)
    (joins s37 c3-8 c3-11) (joins s37 c3-11 c3-8) (= (moves s37) 3)
    (joins s38 c9-8 c9-11) (joins s38 c9-11 c9-8) (= (moves s38) 3)
    (joins s39 c18-8 c18-11) (joins s39 c18-11 c18-8) (= (moves s39) 3)
    (joins s40 c24-8 c24-9) (joins s40 c24-9 c24-8) (= (moves s40) 1)
    (joins s41 c24-9 c24-10) (joins s41 c24-10 c24-9) (= (moves s41) 1)
    (joins s42 c24-10 c24-11) (joins s42 c24-11 c24-10) (= (moves s42) 1)
    (joins s43 c3-11 c3-17) (joins s43 c3-17 c3-11) (= (moves s43) 6)
    (joins s44 c3-11 c9-11) (joins s44 c9-11 c3-11) (= (moves s44) 6)
    (joins s45 c9-11 c9-14) (joins s45 c9-14 c9-11) (= (moves s45) 3)
    (joins s46 c9-11 c18-11) (joins s46 c18-11 c9-11) (= (moves s46) 9)
    (joins s47 c18-11 c18-14) (joins s47 c18-14 c18-11) (= (moves s47) 3)
    (joins s48 c18-11 c24-11) (joins s48 c24-11 c18-11) (= (moves s48) 6)
    (joins s49 c24-11 c24-12) (joins s49 c24-12 c24-11) (= (moves s49) 1)
    (joins s50 c24-12 c24-16) (joins s50 c24-16 c24-12) (= (moves s50) 4)
    (joins s51 c24-16 c24-17) (joins s51 c24-17 c24-16) (= (moves s51) 1)
    (joins s52 c9-14 c3-17) (joins s52 c3-17 c9-14) (= (moves s52) 9)
    (joins s53 c9-14 c12-17) (joins s53 c12-17 c9-14) (= (moves s53) 6)
    (joins s54 c18-14 c15-17) (joins s54 c15-17 c18-14) (= (moves s54) 6)
    (joins s55 c18-14 c23-17) (joins s55 c23-17 c18-14) (= (moves s55) 8)
    (joins s56 c23-17 c24-17) (joins s56 c24-17 c23-17) (= (moves s56) 1)
    (joins s57 c3-17 c24-17) (joins s57 c24-17 c3-17) (= (moves s57) 7)
    (joins s58 c3-17 c3-18) (joins s58 c3-18 c3-17) (= (moves s58) 1)
    (joins s59 c3-18 c3-19) (joins s59 c3-19 c3-18) (= (moves s59) 1)
    (joins s60 c3-19 c3-20) (joins s60 c3-20 c3-19) (= (moves s60) 1)
    (joins s61 c12-17 c9-20) (joins s61 c9-20 c12-17) (= (moves s61) 6)
    (joins s62 c12-17 c15-17) (joins s62 c15-17 c12-17) (= (moves s62) 3)
    (joins s63 c15-17 c18-20) (joins s63 c18-20 c15-17) (= (moves s63) 6)
    (joins s64 c24-17 c24-18) (joins s64 c24-18 c24-17) (= (moves s64) 1)
    (joins s65 c24-18 c24-19) (joins s65 c24-19 c24-18) (= (moves s65) 1)
    (joins s66 c24-19 c24-20) (joins s66 c24-20 c24-19) (= (moves s66) 1)
    (joins s67 c3-20 c3-21) (joins s67 c3-21 c3-20) (= (moves s67) 1)
    (joins s68 c3-21 c3-22) (joins s68 c3-22 c3-21) (= (moves s68) 1)
    (joins s69 c3-22 c3-23) (joins s69 c3-23 c3-22) (= (moves s69) 1)
    (joins s70 c3-20 c4-20) (joins s70 c4-20 c3-20) (= (moves s70) 1)
    (joins s71 c4-20 c8-20) (joins s71 c8-20 c4-20) (= (moves s71) 4)
    (joins s72 c8-20 c9-20) (joins s72 c9-20 c8-20) (= (moves s72) 1)
    (joins s73 c9-20 c9-21) (joins s73 c9-21 c9-20) (= (moves s73) 1)
    (joins s74 c9-21 c9-22) (joins s74 c9-22 c9-21) (= (moves s74) 1)
    (joins s75 c9-22 c9-23) (joins s75 c9-23 c9-22) (= (moves s75) 1)
    (joins s76 c18-20 c18-21) (joins s76 c18-21 c18-20) (= (moves s76) 1)
    (joins s77 c18-21 c18-22) (joins s77 c18-22 c18-21) (= (moves s77) 1)
    (joins s78 c18-22 c18-23) (joins s78 c18-23 c18-22) (= (moves s78) 1)
    (joins s79 c18-20 c24-20) (joins s79 c24-20 c18-20) (= (moves s79) 6)
    (joins s80 c24-20 c24-23) (joins s80 c24-23 c24-20) (= (moves s80) 3)
    (joins s81 c3-23 c2-23) (joins s81 c2-23 c3-23) (= (moves s81) 1)
    (joins s82 c2-23 c5-29) (joins s82 c5-29 c2-23) (= (moves s82) 11)
    (joins s83 c5-29 c6-29) (joins s83 c6-29 c5-29) (= (moves s83) 1)
    (joins s84 c3-23 c4-23) (joins s84 c4-23 c3-23) (= (moves s84) 1)
    (joins s85 c4-23 c5-23) (joins s85 c5-23 c4-23) (= (moves s85) 1)
    (joins s86 c5-23 c6-23) (joins s86 c6-23 c5-23) (= (moves s86) 1)
    (joins s87 c6-23 c6-24) (joins s87 c6-24 c6-23) (= (moves s87) 1)
    (joins s88 c6-24 c6-28) (joins s88 c6-28 c6-24) (= (moves s88) 4)
    (joins s89 c6-28 c6-29) (joins s89 c6-29 c6-28) (= (moves s89) 1)
    (joins s90 c6-23 c7-23) (joins s90 c7-23 c6-23) (= (moves s90) 1)
    (joins s91 c7-23 c8-23) (joins s91 c8-23 c7-23) (= (moves s91) 1)
    (joins s92 c8-23 c9-23) (joins s92 c9-23 c8-23) (= (moves s92) 1)
    (joins s93 c9-23 c10-23) (joins s93 c10-23 c9-23) (= (moves s93) 1)
    (joins s94 c10-23 c11-23) (joins s94 c11-23 c10-23) (= (moves s94) 1)
    (joins s95 c11-23 c12-23) (joins s95 c12-23 c11-23) (= (moves s95) 1)
    (joins s96 c12-23 c9-29) (joins s96 c9-29 c12-23) (= (moves s96) 9)
    (joins s97 c12-23 c15-23) (joins s97 c15-23 c12-23) (= (moves s97) 3)
    (joins s98 c15-23 c18-29) (joins s98 c18-29 c15-23) (= (moves s98) 9)
    (joins s99 c15-23 c18-23) (joins s99 c18-23 c15-23) (= (moves s99) 3)
    (joins s100 c18-23 c21-23) (joins s100 c21-23 c18-23) (= (moves s100) 3)
    (joins s101 c21-23 c21-29) (joins s101 c21-29 c21-23) (= (moves s101) 6)
    (joins s102 c21-23 c22-23) (joins s102 c22-23 c21-23) (= (moves s102) 1)
    (joins s103 c22-23 c23-23) (joins s103 c23-23 c22-23) (= (moves s103) 1)
    (joins s104 c23-23 c24-23) (joins s104 c24-23 c23-23) (= (moves s104) 1)
    (joins s105 c24-23 c21-29) (joins s105 c21-29 c24-23) (= (moves s105) 13)
    (joins s106 c6-29 c7-29) (joins s106 c7-29 c6-29) (= (moves s106) 1)
    (joins s107 c7-29 c8-29) (joins s107 c8-29 c7-29) (= (moves s107) 1)
    (joins s108 c8-29 c9-29) (joins s108 c9-29 c8-29) (= (moves s108) 1)
    (joins s109 c9-29 c18-29) (joins s109 c18-29 c9-29) (= (moves s109) 9)
    (joins s110 c18-29 c21-29) (joins s110 c21-29 c18-29) (= (moves s110) 3)
  )
  (:goal (and
    (visited c1-1)
    (visited c6-3)
    (visited c9-3)
    (visited c18-3)
    (visited c21-3)
    (visited c16-4)
    (visited c17-4)
    (visited c18-4)
    (visited c19-4)
    (visited c20-4)
    (visited c21-4)
    (visited c22-4)
    (visited c23-4)
    (visited c24-4)
    (visited c25-4)
    (visited c6-5)
    (visited c12-5)
    (visited c21-5)
    (visited c24-5)
    (visited c24-7)
    (visited c8-8)
    (visited c9-8)
    (visited c10-8)
    (visited c19-8)
    (visited c24-8)
    (visited c24-9)
    (visited c24-10)
    (visited c24-11)
    (visited c24-12)
    (visited c24-16)
    (visited c3-18)
    (visited c24-18)
    (visited c3-19)
    (visited c24-19)
    (visited c3-20)
    (visited c4-20)
    (visited c8-20)
    (visited c9-20)
    (visited c3-21)
    (visited c9-21)
    (visited c18-21)
    (visited c3-22)
    (visited c9-22)
    (visited c18-22)
    (visited c2-23)
    (visited c3-23)
    (visited c4-23)
    (visited c5-23)
    (visited c6-23)
    (visited c7-23)
    (visited c8-23)
    (visited c9-23)
    (visited c10-23)
    (visited c11-23)
    (visited c22-23)
    (visited c23-23)
    (visited c6-24)
    (visited c6-28)
    (visited c5-29)
    (visited c6-29)
    (visited c7-29)
    (visited c8-29)
    (swept s1)
    (swept s6)
    (swept s10)
    (swept s14)
    (swept s25)
    (swept s28)
    (swept s34)
    (swept s50)
    (swept s71)
    (swept s82)
    (swept s88)
  ))
  (:metric minimize (total-cost)))
