; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %      %%          %%......%
; % %%%% %% %%%%%%%%P%%.%%%%o%
; % %%%% %% %%%%%%%%.%%.%%%%.%
; %   ..    .................%
; %%% %%.%%%%%.%%.%%%%%.%%.%%%
; %%% %%.%%%%%.%%.%%%%%.%%.%%%
; %%% %%.%%%%%.%%.%%%%%.%%.%%%
; T   %%.......%%.......%%.  T
; %%% %%%%% %%%%%%%% %%%%%.%%%
; %%% %%%%% %%%%%%%% %%%%%.%%%
; %%%              g      .%%%
; %%% %%%%% %%%--%%% %%%%%.%%%
; %%% %%%%% %NNNNNN% %%%%%.%%%
; %%% %%    %NNNNNN%    %%.%%%
; %%% %% %% %NNNNNN% %% %%.%%%
; %%% %% %% %%%%%%%% %% %%.%%%
; T      %%       g  %%      T
; %%%.%%%%%%%% %% %%%%%%%% %%%
; %%%.%%%%%%%% %% %%%%%%%% %%%
; %%%g......   %%          %%%
; %%%.%%%%%.%%%%%%%% %%%%% %%%
; %%%.%%%%%.%%%%%%%% %%%%% %%%
; %.....                     %
; %.%%%% %%%%% %% %%%%% %%%% %
; %.%%%% %%%%% %% %%%%% %%%% %
; %.%%%% %%    %%    %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; %                  ..      %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c18-2 c18-3 c21-3 c3-4 c4-4 c5-4 c6-4 c9-4 c10-4 c11-4 c12-4 c13-4
    c14-4 c15-4 c16-4 c17-4 c18-4 c19-4 c20-4 c21-4 c22-4 c23-4 c24-4 c25-4
    c6-5 c12-5 c15-5 c21-5 c24-5 c24-7 c3-8 c8-8 c9-8 c10-8 c17-8 c18-8
    c19-8 c24-8 c24-9 c24-10 c3-11 c9-11 c18-11 c24-11 c24-12 c9-14 c18-14 c24-16
    c3-17 c12-17 c15-17 c24-17 c3-18 c3-19 c3-20 c4-20 c8-20 c9-20 c18-20 c24-20
    c3-21 c9-21 c3-22 c9-22 c2-23 c3-23 c4-23 c5-23 c6-23 c9-23 c12-23 c15-23
    c18-23 c21-23 c24-23 c1-26 c6-29 c9-29 c18-29 c19-29 c20-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83 s84 s85 s86 s87 s88 s89 s90 s91 s92 s93 s94 s95
    s96 s97 s98 s99 s100 s101 s102 s103
    - segment)
  (:init
    (at c18-2)
    (= (total-cost) 0)
    (joins s0 c3-4 c6-4) (joins s0 c6-4 c3-4) (= (moves s0) 13)
    (joins s1 c3-4 c3-8) (joins s1 c3-8 c3-4) (= (moves s1) 4)
    (joins s2 c3-4 c4-4) (joins s2 c4-4 c3-4) (= (moves s2) 1)
    (joins s3 c4-4 c5-4) (joins s3 c5-4 c4-4) (= (moves s3) 1)
    (joins s4 c5-4 c6-4) (joins s4 c6-4 c5-4) (= (moves s4) 1)
    (joins s5 c6-4 c6-5) (joins s5 c6-5 c6-4) (= (moves s5) 1)
    (joins s6 c6-5 c8-8) (joins s6 c8-8 c6-5) (= (moves s6) 5)
    (joins s7 c8-8 c9-8) (joins s7 c9-8 c8-8) (= (moves s7) 1)
    (joins s8 c6-4 c9-4) (joins s8 c9-4 c6-4) (= (moves s8) 3)
    (joins s9 c9-4 c18-2) (joins s9 c18-2 c9-4) (= (moves s9) 13)
    (joins s10 c18-2 c18-3) (joins s10 c18-3 c18-2) (= (moves s10) 1)
    (joins s11 c18-3 c18-4) (joins s11 c18-4 c18-3) (= (moves s11) 1)
    (joins s12 c9-4 c10-4) (joins s12 c10-4 c9-4) (= (moves s12) 1)
    (joins s13 c10-4 c11-4) (joins s13 c11-4 c10-4) (= (moves s13) 1)
    (joins s14 c11-4 c12-4) (joins s14 c12-4 c11-4) (= (moves s14) 1)
    (joins s15 c12-4 c12-5) (joins s15 c12-5 c12-4) (= (moves s15) 1)
    (joins s16 c12-5 c10-8) (joins s16 c10-8 c12-5) (= (moves s16) 5)
    (joins s17 c10-8 c9-8) (joins s17 c9-8 c10-8) (= (moves s17) 1)
    (joins s18 c12-4 c13-4) (joins s18 c13-4 c12-4) (= (moves s18) 1)
    (joins s19 c13-4 c14-4) (joins s19 c14-4 c13-4) (= (moves s19) 1)
    (joins s20 c14-4 c15-4) (joins s20 c15-4 c14-4) (= (moves s20) 1)
    (joins s21 c15-4 c15-5) (joins s21 c15-5 c15-4) (= (moves s21) 1)
    (joins s22 c15-5 c17-8) (joins s22 c17-8 c15-5) (= (moves s22) 5)
    (joins s23 c17-8 c18-8) (joins s23 c18-8 c17-8) (= (moves s23) 1)
    (joins s24 c15-4 c16-4) (joins s24 c16-4 c15-4) (= (moves s24) 1)
    (joins s25 c16-4 c17-4) (joins s25 c17-4 c16-4) (= (moves s25) 1)
    (joins s26 c17-4 c18-4) (joins s26 c18-4 c17-4) (= (moves s26) 1)
    (joins s27 c18-4 c19-4) (joins s27 c19-4 c18-4) (= (moves s27) 1)
    (joins s28 c19-4 c20-4) (joins s28 c20-4 c19-4) (= (moves s28) 1)
    (joins s29 c20-4 c21-4) (joins s29 c21-4 c20-4) (= (moves s29) 1)
    (joins s30 c21-4 c21-3) (joins s30 c21-3 c21-4) (= (moves s30) 1)
    (joins s31 c21-3 c25-4) (joins s31 c25-4 c21-3) (= (moves s31) 11)
    (joins s32 c25-4 c24-4) (joins s32 c24-4 c25-4) (= (moves s32) 1)
    (joins s33 c21-4 c21-5) (joins s33 c21-5 c21-4) (= (moves s33) 1)
    (joins s34 c21-5 c19-8) (joins s34 c19-8 c21-5) (= (moves s34) 5)
    (joins s35 c19-8 c18-8) (joins s35 c18-8 c19-8) (= (moves s35) 1)
    (joins s36 c21-4 c22-4) (joins s36 c22-4 c21-4) (= (moves s36) 1)
    (joins s37 c22-4 c23-4) (joins s37 c23-4 c22-4) (= (moves s37) 1)
    (joins s38 c23-4 c24-4) (joins s38 c24-4 c23-4) (= (moves s38) 1)
    (joins s39 c24-4 c24-5) (joins s39 c24-5 c24-4) (= (moves s39) 1)
    (joins s40 c24-5 c24-7) (joins s40 c24-7 c24-5) (= (moves s40) 2)
    (joins s41 c24-7 c24-8) (joins s41 c24-8 c24-7) (= (moves s41) 1)
    (joins s42 c3-8 c24-8) (joins s42 c24-8 c3-8) (= (moves s42) 7)
    (joins s43 c3-8 c3-11) (joins s43 c3-11 c3-8) (= (moves s43) 3)
    (joins s44 c9-8 c9-11) (joins s44 c9-11 c9-8) (= (moves s44) 3)
    (joins s45 c18-8 c18-11) (joins s45 c18-11 c18-8) (= (moves s45) 3)
    (joins s46 c24-8 c24-9) (joins s46 c24-9 c24-8) (= (moves s46) 1)
    (joins s47 c24-9 c24-10) (joins s47 c24-10 c24-9) (= (moves s47) 1)
    (joins s48 c24-10 c24-11) (joins s48 c24-11 c24-10) (= (moves s48) 1)
    (joins s49 c3-11 c3-17) (joins s49 c3-17 c3-11) (= (moves s49) 6)
    (joins s50 c3-11 c9-11) (joins s50 c9-11 c3-11) (= (moves s50) 6)
    (joins s51 c9-11 c9-14) (joins s51 c9-14 c9-11) (= (moves s51) 3)
    (joins s52 c9-11 c18-11) (joins s52 c18-11 c9-11) (= (moves s52) 9)
    (joins s53 c18-11 c18-14) (joins s53 c18-14 c18-11) (= (moves s53) 3)
    (joins s54 c18-11 c24-11) (joins s54 c24-11 c18-11) (= (moves s54) 6)
    (joins s55 c24-11 c24-12) (joins s55 c24-12 c24-11) (= (moves s55) 1)
    (joins s56 c24-12 c24-16) (joins s56 c24-16 c24-12) (= (moves s56) 4)
    (joins s57 c24-16 c24-17) (joins s57 c24-17 c24-16) (= (moves s57) 1)
    (joins s58 c9-14 c3-17) (joins s58 c3-17 c9-14) (= (moves s58) 9)
    (joins s59 c9-14 c12-17) (joins s59 c12-17 c9-14) (= (moves s59) 6)
    (joins s60 c18-14 c15-17) (joins s60 c15-17 c18-14) (= (moves s60) 6)
    (joins s61 c18-14 c24-17) (joins s61 c24-17 c18-14) (= (moves s61) 9)
    (joins s62 c3-17 c24-17) (joins s62 c24-17 c3-17) (= (moves s62) 7)
    (joins s63 c3-17 c3-18) (joins s63 c3-18 c3-17) (= (moves s63) 1)
    (joins s64 c3-18 c3-19) (joins s64 c3-19 c3-18) (= (moves s64) 1)
    (joins s65 c3-19 c3-20) (joins s65 c3-20 c3-19) (= (moves s65) 1)
    (joins s66 c12-17 c9-20) (joins s66 c9-20 c12-17) (= (moves s66) 6)
    (joins s67 c12-17 c15-17) (joins s67 c15-17 c12-17) (= (moves s67) 3)
    (joins s68 c15-17 c18-20) (joins s68 c18-20 c15-17) (= (moves s68) 6)
    (joins s69 c24-17 c24-20) (joins s69 c24-20 c24-17) (= (moves s69) 3)
    (joins s70 c3-20 c3-21) (joins s70 c3-21 c3-20) (= (moves s70) 1)
    (joins s71 c3-21 c3-22) (joins s71 c3-22 c3-21) (= (moves s71) 1)
    (joins s72 c3-22 c3-23) (joins s72 c3-23 c3-22) (= (moves s72) 1)
    (joins s73 c3-20 c4-20) (joins s73 c4-20 c3-20) (= (moves s73) 1)
    (joins s74 c4-20 c8-20) (joins s74 c8-20 c4-20) (= (moves s74) 4)
    (joins s75 c8-20 c9-20) (joins s75 c9-20 c8-20) (= (moves s75) 1)
    (joins s76 c9-20 c9-21) (joins s76 c9-21 c9-20) (= (moves s76) 1)
    (joins s77 c9-21 c9-22) (joins s77 c9-22 c9-21) (= (moves s77) 1)
    (joins s78 c9-22 c9-23) (joins s78 c9-23 c9-22) (= (moves s78) 1)
    (joins s79 c18-20 c18-23) (joins s79 c18-23 c18-20) (= (moves s79) 3)
    (joins s80 c18-20 c24-20) (joins s80 c24-20 c18-20) (= (moves s80) 6)
    (joins s81 c24-20 c24-23) (joins s81 c24-23 c24-20) (= (moves s81) 3)
    (joins s82 c3-23 c2-23) (joins s82 c2-23 c3-23) (= (moves s82) 1)
    (joins s83 c2-23 c1-26) (joins s83 c1-26 c2-23) (= (moves s83) 4)
    (joins s84 c1-26 c6-29) (joins s84 c6-29 c1-26) (= (moves s84) 8)
    (joins s85 c3-23 c4-23) (joins s85 c4-23 c3-23) (= (moves s85) 1)
    (joins s86 c4-23 c5-23) (joins s86 c5-23 c4-23) (= (moves s86) 1)
    (joins s87 c5-23 c6-23) (joins s87 c6-23 c5-23) (= (moves s87) 1)
    (joins s88 c6-23 c6-29) (joins s88 c6-29 c6-23) (= (moves s88) 6)
    (joins s89 c6-23 c9-23) (joins s89 c9-23 c6-23) (= (moves s89) 3)
    (joins s90 c9-23 c12-23) (joins s90 c12-23 c9-23) (= (moves s90) 3)
    (joins s91 c12-23 c9-29) (joins s91 c9-29 c12-23) (= (moves s91) 9)
    (joins s92 c12-23 c15-23) (joins s92 c15-23 c12-23) (= (moves s92) 3)
    (joins s93 c15-23 c18-29) (joins s93 c18-29 c15-23) (= (moves s93) 9)
    (joins s94 c15-23 c18-23) (joins s94 c18-23 c15-23) (= (moves s94) 3)
    (joins s95 c18-23 c21-23) (joins s95 c21-23 c18-23) (= (moves s95) 3)
    (joins s96 c21-23 c21-29) (joins s96 c21-29 c21-23) (= (moves s96) 6)
    (joins s97 c21-23 c24-23) (joins s97 c24-23 c21-23) (= (moves s97) 3)
    (joins s98 c24-23 c21-29) (joins s98 c21-29 c24-23) (= (moves s98) 13)
    (joins s99 c6-29 c9-29) (joins s99 c9-29 c6-29) (= (moves s99) 3)
    (joins s100 c9-29 c18-29) (joins s100 c18-29 c9-29) (= (moves s100) 9)
    (joins s101 c18-29 c19-29) (joins s101 c19-29 c18-29) (= (moves s101) 1)
    (joins s102 c19-29 c20-29) (joins s102 c20-29 c19-29) (= (moves s102) 1)
    (joins s103 c20-29 c21-29) (joins s103 c21-29 c20-29) (= (moves s103) 1)
  )
  (:goal (and
    (visited c18-3)
    (visited c21-3)
    (visited c4-4)
    (visited c5-4)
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
    (visited c6-5)
    (visited c12-5)
    (visited c15-5)
    (visited c21-5)
    (visited c24-5)
    (visited c24-7)
    (visited c8-8)
    (visited c9-8)
    (visited c10-8)
    (visited c17-8)
    (visited c18-8)
    (visited c19-8)
    (visited c24-8)
    (visited c24-9)
    (visited c24-10)
    (visited c24-11)
    (visited c24-12)
    (visited c24-16)
    (visited c3-18)
    (visited c3-19)
    (visited c3-20)
    (visited c4-20)
    (visited c8-20)
    (visited c9-20)
    (visited c3-21)
    (visited c9-21)
    (visited c3-22)
    (visited c9-22)
    (visited c2-23)
    (visited c3-23)
    (visited c4-23)
    (visited c5-23)
    (visited c1-26)
    (visited c19-29)
    (visited c20-29)
    (swept s6)
    (swept s16)
    (swept s22)
    (swept s31)
    (swept s34)
    (swept s40)
    (swept s56)
    (swept s74)
    (swept s83)
  ))
  (:metric minimize (total-cost)))
