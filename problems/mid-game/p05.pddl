; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %g.....%%..........%%....g.%
; %o%%%%.%%.%%%%%%%%.%%.%%%%o%
; %.%%%%.%%.%%%%%%%%.%%.%%%%.%
; %.........................g%
; %%%.%%.%%%%%.%%.%%%%%.%%.%%%
; %%%.%%.%%%%%.%%.%%%%%.%%.%%%
; %%%.%%.%%%%%.%%.%%%%%.%%P%%%
; T  .%%.......%%.......%%G  T
; %%%.%%%%% %%%%%%%% %%%%% %%%
; %%%.%%%%% %%%%%%%% %%%%% %%%
; %%%.                     %%%
; %%%.%%%%% %%%--%%% %%%%% %%%
; %%%.%%%%% %NNNNNN% %%%%% %%%
; %%%.%%    %NNNNNN%    %% %%%
; %%%.%% %% %NNNNNN% %% %% %%%
; %%%.%% %% %%%%%%%% %% %% %%%
; T  .   %%          %%      T
; %%%.%%%%%%%% %% %%%%%%%% %%%
; %%%.%%%%%%%% %% %%%%%%%% %%%
; %%%.......   %%          %%%
; %%%.%%%%%.%%%%%%%% %%%%%.%%%
; %%%.%%%%%.%%%%%%%% %%%%%.%%%
; %.....          ..         %
; %.%%%% %%%%% %% %%%%% %%%% %
; %.%%%% %%%%% %% %%%%% %%%% %
; %.%%%% %%    %%    %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; %                          %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c6-3 c9-3 c18-3 c21-3 c2-4 c3-4 c4-4 c5-4 c6-4 c7-4 c8-4 c9-4
    c10-4 c11-4 c12-4 c13-4 c14-4 c15-4 c16-4 c17-4 c18-4 c19-4 c20-4 c21-4
    c22-4 c23-4 c24-4 c25-4 c3-5 c6-5 c12-5 c15-5 c21-5 c24-5 c24-6 c3-7
    c24-7 c3-8 c8-8 c9-8 c10-8 c17-8 c18-8 c19-8 c24-8 c3-9 c3-10 c3-11
    c9-11 c18-11 c24-11 c3-12 c9-14 c18-14 c3-16 c3-17 c12-17 c15-17 c24-17 c3-18
    c3-19 c3-20 c4-20 c8-20 c9-20 c18-20 c24-20 c3-21 c9-21 c24-21 c3-22 c9-22
    c24-22 c2-23 c3-23 c4-23 c5-23 c6-23 c9-23 c12-23 c15-23 c16-23 c17-23 c18-23
    c21-23 c24-23 c1-26 c6-29 c9-29 c18-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83 s84 s85 s86 s87 s88 s89 s90 s91 s92 s93 s94 s95
    s96 s97 s98 s99 s100 s101 s102 s103 s104 s105 s106 s107 s108 s109 s110 s111
    s112
    - segment)
  (:init
    (at c24-7)
    (= (total-cost) 0)
    (joins s0 c3-4 c2-4) (joins s0 c2-4 c3-4) (= (moves s0) 1)
    (joins s1 c2-4 c6-3) (joins s1 c6-3 c2-4) (= (moves s1) 11)
    (joins s2 c6-3 c6-4) (joins s2 c6-4 c6-3) (= (moves s2) 1)
    (joins s3 c3-4 c3-5) (joins s3 c3-5 c3-4) (= (moves s3) 1)
    (joins s4 c3-5 c3-7) (joins s4 c3-7 c3-5) (= (moves s4) 2)
    (joins s5 c3-7 c3-8) (joins s5 c3-8 c3-7) (= (moves s5) 1)
    (joins s6 c3-4 c4-4) (joins s6 c4-4 c3-4) (= (moves s6) 1)
    (joins s7 c4-4 c5-4) (joins s7 c5-4 c4-4) (= (moves s7) 1)
    (joins s8 c5-4 c6-4) (joins s8 c6-4 c5-4) (= (moves s8) 1)
    (joins s9 c6-4 c6-5) (joins s9 c6-5 c6-4) (= (moves s9) 1)
    (joins s10 c6-5 c8-8) (joins s10 c8-8 c6-5) (= (moves s10) 5)
    (joins s11 c8-8 c9-8) (joins s11 c9-8 c8-8) (= (moves s11) 1)
    (joins s12 c6-4 c7-4) (joins s12 c7-4 c6-4) (= (moves s12) 1)
    (joins s13 c7-4 c8-4) (joins s13 c8-4 c7-4) (= (moves s13) 1)
    (joins s14 c8-4 c9-4) (joins s14 c9-4 c8-4) (= (moves s14) 1)
    (joins s15 c9-4 c9-3) (joins s15 c9-3 c9-4) (= (moves s15) 1)
    (joins s16 c9-3 c18-3) (joins s16 c18-3 c9-3) (= (moves s16) 13)
    (joins s17 c18-3 c18-4) (joins s17 c18-4 c18-3) (= (moves s17) 1)
    (joins s18 c9-4 c10-4) (joins s18 c10-4 c9-4) (= (moves s18) 1)
    (joins s19 c10-4 c11-4) (joins s19 c11-4 c10-4) (= (moves s19) 1)
    (joins s20 c11-4 c12-4) (joins s20 c12-4 c11-4) (= (moves s20) 1)
    (joins s21 c12-4 c12-5) (joins s21 c12-5 c12-4) (= (moves s21) 1)
    (joins s22 c12-5 c10-8) (joins s22 c10-8 c12-5) (= (moves s22) 5)
    (joins s23 c10-8 c9-8) (joins s23 c9-8 c10-8) (= (moves s23) 1)
    (joins s24 c12-4 c13-4) (joins s24 c13-4 c12-4) (= (moves s24) 1)
    (joins s25 c13-4 c14-4) (joins s25 c14-4 c13-4) (= (moves s25) 1)
    (joins s26 c14-4 c15-4) (joins s26 c15-4 c14-4) (= (moves s26) 1)
    (joins s27 c15-4 c15-5) (joins s27 c15-5 c15-4) (= (moves s27) 1)
    (joins s28 c15-5 c17-8) (joins s28 c17-8 c15-5) (= (moves s28) 5)
    (joins s29 c17-8 c18-8) (joins s29 c18-8 c17-8) (= (moves s29) 1)
    (joins s30 c15-4 c16-4) (joins s30 c16-4 c15-4) (= (moves s30) 1)
    (joins s31 c16-4 c17-4) (joins s31 c17-4 c16-4) (= (moves s31) 1)
    (joins s32 c17-4 c18-4) (joins s32 c18-4 c17-4) (= (moves s32) 1)
    (joins s33 c18-4 c19-4) (joins s33 c19-4 c18-4) (= (moves s33) 1)
    (joins s34 c19-4 c20-4) (joins s34 c20-4 c19-4) (= (moves s34) 1)
    (joins s35 c20-4 c21-4) (joins s35 c21-4 c20-4) (= (moves s35) 1)
    (joins s36 c21-4 c21-3) (joins s36 c21-3 c21-4) (= (moves s36) 1)
    (joins s37 c21-3 c25-4) (joins s37 c25-4 c21-3) (= (moves s37) 11)
    (joins s38 c25-4 c24-4) (joins s38 c24-4 c25-4) (= (moves s38) 1)
    (joins s39 c21-4 c21-5) (joins s39 c21-5 c21-4) (= (moves s39) 1)
    (joins s40 c21-5 c19-8) (joins s40 c19-8 c21-5) (= (moves s40) 5)
    (joins s41 c19-8 c18-8) (joins s41 c18-8 c19-8) (= (moves s41) 1)
    (joins s42 c21-4 c22-4) (joins s42 c22-4 c21-4) (= (moves s42) 1)
    (joins s43 c22-4 c23-4) (joins s43 c23-4 c22-4) (= (moves s43) 1)
    (joins s44 c23-4 c24-4) (joins s44 c24-4 c23-4) (= (moves s44) 1)
    (joins s45 c24-4 c24-5) (joins s45 c24-5 c24-4) (= (moves s45) 1)
    (joins s46 c24-5 c24-6) (joins s46 c24-6 c24-5) (= (moves s46) 1)
    (joins s47 c24-6 c24-7) (joins s47 c24-7 c24-6) (= (moves s47) 1)
    (joins s48 c24-7 c24-8) (joins s48 c24-8 c24-7) (= (moves s48) 1)
    (joins s49 c3-8 c24-8) (joins s49 c24-8 c3-8) (= (moves s49) 7)
    (joins s50 c3-8 c3-9) (joins s50 c3-9 c3-8) (= (moves s50) 1)
    (joins s51 c3-9 c3-10) (joins s51 c3-10 c3-9) (= (moves s51) 1)
    (joins s52 c3-10 c3-11) (joins s52 c3-11 c3-10) (= (moves s52) 1)
    (joins s53 c9-8 c9-11) (joins s53 c9-11 c9-8) (= (moves s53) 3)
    (joins s54 c18-8 c18-11) (joins s54 c18-11 c18-8) (= (moves s54) 3)
    (joins s55 c24-8 c24-11) (joins s55 c24-11 c24-8) (= (moves s55) 3)
    (joins s56 c3-11 c3-12) (joins s56 c3-12 c3-11) (= (moves s56) 1)
    (joins s57 c3-12 c3-16) (joins s57 c3-16 c3-12) (= (moves s57) 4)
    (joins s58 c3-16 c3-17) (joins s58 c3-17 c3-16) (= (moves s58) 1)
    (joins s59 c3-11 c9-11) (joins s59 c9-11 c3-11) (= (moves s59) 6)
    (joins s60 c9-11 c9-14) (joins s60 c9-14 c9-11) (= (moves s60) 3)
    (joins s61 c9-11 c18-11) (joins s61 c18-11 c9-11) (= (moves s61) 9)
    (joins s62 c18-11 c18-14) (joins s62 c18-14 c18-11) (= (moves s62) 3)
    (joins s63 c18-11 c24-11) (joins s63 c24-11 c18-11) (= (moves s63) 6)
    (joins s64 c24-11 c24-17) (joins s64 c24-17 c24-11) (= (moves s64) 6)
    (joins s65 c9-14 c3-17) (joins s65 c3-17 c9-14) (= (moves s65) 9)
    (joins s66 c9-14 c12-17) (joins s66 c12-17 c9-14) (= (moves s66) 6)
    (joins s67 c18-14 c15-17) (joins s67 c15-17 c18-14) (= (moves s67) 6)
    (joins s68 c18-14 c24-17) (joins s68 c24-17 c18-14) (= (moves s68) 9)
    (joins s69 c3-17 c24-17) (joins s69 c24-17 c3-17) (= (moves s69) 7)
    (joins s70 c3-17 c3-18) (joins s70 c3-18 c3-17) (= (moves s70) 1)
    (joins s71 c3-18 c3-19) (joins s71 c3-19 c3-18) (= (moves s71) 1)
    (joins s72 c3-19 c3-20) (joins s72 c3-20 c3-19) (= (moves s72) 1)
    (joins s73 c12-17 c9-20) (joins s73 c9-20 c12-17) (= (moves s73) 6)
    (joins s74 c12-17 c15-17) (joins s74 c15-17 c12-17) (= (moves s74) 3)
    (joins s75 c15-17 c18-20) (joins s75 c18-20 c15-17) (= (moves s75) 6)
    (joins s76 c24-17 c24-20) (joins s76 c24-20 c24-17) (= (moves s76) 3)
    (joins s77 c3-20 c3-21) (joins s77 c3-21 c3-20) (= (moves s77) 1)
    (joins s78 c3-21 c3-22) (joins s78 c3-22 c3-21) (= (moves s78) 1)
    (joins s79 c3-22 c3-23) (joins s79 c3-23 c3-22) (= (moves s79) 1)
    (joins s80 c3-20 c4-20) (joins s80 c4-20 c3-20) (= (moves s80) 1)
    (joins s81 c4-20 c8-20) (joins s81 c8-20 c4-20) (= (moves s81) 4)
    (joins s82 c8-20 c9-20) (joins s82 c9-20 c8-20) (= (moves s82) 1)
    (joins s83 c9-20 c9-21) (joins s83 c9-21 c9-20) (= (moves s83) 1)
    (joins s84 c9-21 c9-22) (joins s84 c9-22 c9-21) (= (moves s84) 1)
    (joins s85 c9-22 c9-23) (joins s85 c9-23 c9-22) (= (moves s85) 1)
    (joins s86 c18-20 c18-23) (joins s86 c18-23 c18-20) (= (moves s86) 3)
    (joins s87 c18-20 c24-20) (joins s87 c24-20 c18-20) (= (moves s87) 6)
    (joins s88 c24-20 c24-21) (joins s88 c24-21 c24-20) (= (moves s88) 1)
    (joins s89 c24-21 c24-22) (joins s89 c24-22 c24-21) (= (moves s89) 1)
    (joins s90 c24-22 c24-23) (joins s90 c24-23 c24-22) (= (moves s90) 1)
    (joins s91 c3-23 c2-23) (joins s91 c2-23 c3-23) (= (moves s91) 1)
    (joins s92 c2-23 c1-26) (joins s92 c1-26 c2-23) (= (moves s92) 4)
    (joins s93 c1-26 c6-29) (joins s93 c6-29 c1-26) (= (moves s93) 8)
    (joins s94 c3-23 c4-23) (joins s94 c4-23 c3-23) (= (moves s94) 1)
    (joins s95 c4-23 c5-23) (joins s95 c5-23 c4-23) (= (moves s95) 1)
    (joins s96 c5-23 c6-23) (joins s96 c6-23 c5-23) (= (moves s96) 1)
    (joins s97 c6-23 c6-29) (joins s97 c6-29 c6-23) (= (moves s97) 6)
    (joins s98 c6-23 c9-23) (joins s98 c9-23 c6-23) (= (moves s98) 3)
    (joins s99 c9-23 c12-23) (joins s99 c12-23 c9-23) (= (moves s99) 3)
    (joins s100 c12-23 c9-29) (joins s100 c9-29 c12-23) (= (moves s100) 9)
    (joins s101 c12-23 c15-23) (joins s101 c15-23 c12-23) (= (moves s101) 3)
    (joins s102 c15-23 c18-29) (joins s102 c18-29 c15-23) (= (moves s102) 9)
    (joins s103 c15-23 c16-23) (joins s103 c16-23 c15-23) (= (moves s103) 1)
    (joins s104 c16-23 c17-23) (joins s104 c17-23 c16-23) (= (moves s104) 1)
    (joins s105 c17-23 c18-23) (joins s105 c18-23 c17-23) (= (moves s105) 1)
    (joins s106 c18-23 c21-23) (joins s106 c21-23 c18-23) (= (moves s106) 3)
    (joins s107 c21-23 c21-29) (joins s107 c21-29 c21-23) (= (moves s107) 6)
    (joins s108 c21-23 c24-23) (joins s108 c24-23 c21-23) (= (moves s108) 3)
    (joins s109 c24-23 c21-29) (joins s109 c21-29 c24-23) (= (moves s109) 13)
    (joins s110 c6-29 c9-29) (joins s110 c9-29 c6-29) (= (moves s110) 3)
    (joins s111 c9-29 c18-29) (joins s111 c18-29 c9-29) (= (moves s111) 9)
    (joins s112 c18-29 c21-29) (joins s112 c21-29 c18-29) (= (moves s112) 3)
  )
  (:goal (and
    (visited c6-3)
    (visited c9-3)
    (visited c18-3)
    (visited c21-3)
    (visited c2-4)
    (visited c3-4)
    (visited c4-4)
    (visited c5-4)
    (visited c6-4)
    (visited c7-4)
    (visited c8-4)
    (visited c9-4)
    (visited c10-4)
    (visited c11-4)
    (visited c12-4)
    (visited c13-4)
    (visited c14-4)
    (visited c15-4)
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
    (visited c3-5)
    (visited c6-5)
    (visited c12-5)
    (visited c15-5)
    (visited c21-5)
    (visited c24-5)
    (visited c24-6)
    (visited c3-7)
    (visited c3-8)
    (visited c8-8)
    (visited c9-8)
    (visited c10-8)
    (visited c17-8)
    (visited c18-8)
    (visited c19-8)
    (visited c3-9)
    (visited c3-10)
    (visited c3-11)
    (visited c3-12)
    (visited c3-16)
    (visited c3-17)
    (visited c3-18)
    (visited c3-19)
    (visited c3-20)
    (visited c4-20)
    (visited c8-20)
    (visited c9-20)
    (visited c3-21)
    (visited c9-21)
    (visited c24-21)
    (visited c3-22)
    (visited c9-22)
    (visited c24-22)
    (visited c2-23)
    (visited c3-23)
    (visited c4-23)
    (visited c5-23)
    (visited c16-23)
    (visited c17-23)
    (visited c1-26)
    (swept s1)
    (swept s4)
    (swept s10)
    (swept s16)
    (swept s22)
    (swept s28)
    (swept s37)
    (swept s40)
    (swept s57)
    (swept s81)
    (swept s92)
  ))
  (:metric minimize (total-cost)))
