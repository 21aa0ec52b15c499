; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %......%%          %%      %
; %o%%%%.%% %%%%%%%% %% %%%% %
; %.%%%%.%% %%%%%%%% %% %%%% %
; %..                   ..   %
; %%% %%.%%%%% %% %%%%% %% %%%
; %%% %%.%%%%% %% %%%%% %% %%%
; %%% %%.%%%%% %% %%%%% %% %%%
; T   %%...    %%       %%   T
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%%                      %%%
; %%% %%%%% %%%--%%% %%%%% %%%
; %%% %%%%% %NNNNNN% %%%%% %%%
; %%% %%    %NNNNNN%    %% %%%
; %%% %% %% %NNNNNN% %% %% %%%
; %%% %% %% %%%%%%%% %% %% %%%
; T      %%          %%   P  T
; %%% %%%%%%%% %% %%%%%%%%.%%%
; %%% %%%%%%%% %% %%%%%%%%.%%%
; %%%          %%          %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %   .....             ..   %
; % %%%%.%%%%% %% %%%%% %%%% %
; % %%%%.%%%%% %% %%%%% %%%% %
; % %%%%.%%    %%    %% %%%% %
; % %%%%.%% %%%%%%%% %% %%%% %
; %.%%%%.%% %%%%%%%% %% %%%% %
; %........          ..      %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c6-3 c2-4 c3-4 c6-4 c9-4 c12-4 c15-4 c18-4 c21-4 c22-4 c23-4 c24-4
    c6-5 c3-8 c8-8 c9-8 c18-8 c24-8 c3-11 c9-11 c18-11 c24-11 c9-14 c18-14
    c3-17 c12-17 c15-17 c24-17 c24-18 c24-19 c3-20 c9-20 c18-20 c24-20 c3-23 c4-23
    c5-23 c6-23 c7-23 c8-23 c9-23 c12-23 c15-23 c18-23 c21-23 c22-23 c23-23 c24-23
    c6-24 c1-28 c6-28 c5-29 c6-29 c7-29 c8-29 c9-29 c18-29 c19-29 c20-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81
    - segment)
  (:init
    (at c24-17)
    (= (total-cost) 0)
    (joins s0 c3-4 c2-4) (joins s0 c2-4 c3-4) (= (moves s0) 1)
    (joins s1 c2-4 c6-3) (joins s1 c6-3 c2-4) (= (moves s1) 11)
    (joins s2 c6-3 c6-4) (joins s2 c6-4 c6-3) (= (moves s2) 1)
    (joins s3 c3-4 c3-8) (joins s3 c3-8 c3-4) (= (moves s3) 4)
    (joins s4 c3-4 c6-4) (joins s4 c6-4 c3-4) (= (moves s4) 3)
    (joins s5 c6-4 c6-5) (joins s5 c6-5 c6-4) (= (moves s5) 1)
    (joins s6 c6-5 c8-8) (joins s6 c8-8 c6-5) (= (moves s6) 5)
    (joins s7 c8-8 c9-8) (joins s7 c9-8 c8-8) (= (moves s7) 1)
    (joins s8 c6-4 c9-4) (joins s8 c9-4 c6-4) (= (moves s8) 3)
    (joins s9 c9-4 c18-4) (joins s9 c18-4 c9-4) (= (moves s9) 15)
    (joins s10 c9-4 c12-4) (joins s10 c12-4 c9-4) (= (moves s10) 3)
    (joins s11 c12-4 c9-8) (joins s11 c9-8 c12-4) (= (moves s11) 7)
    (joins s12 c12-4 c15-4) (joins s12 c15-4 c12-4) (= (moves s12) 3)
    (joins s13 c15-4 c18-8) (joins s13 c18-8 c15-4) (= (moves s13) 7)
    (joins s14 c15-4 c18-4) (joins s14 c18-4 c15-4) (= (moves s14) 3)
    (joins s15 c18-4 c21-4) (joins s15 c21-4 c18-4) (= (moves s15) 3)
    (joins s16 c21-4 c24-4) (joins s16 c24-4 c21-4) (= (moves s16) 13)
    (joins s17 c21-4 c18-8) (joins s17 c18-8 c21-4) (= (moves s17) 7)
    (joins s18 c21-4 c22-4) (joins s18 c22-4 c21-4) (= (moves s18) 1)
    (joins s19 c22-4 c23-4) (joins s19 c23-4 c22-4) (= (moves s19) 1)
    (joins s20 c23-4 c24-4) (joins s20 c24-4 c23-4) (= (moves s20) 1)
    (joins s21 c24-4 c24-8) (joins s21 c24-8 c24-4) (= (moves s21) 4)
    (joins s22 c3-8 c24-8) (joins s22 c24-8 c3-8) (= (moves s22) 7)
    (joins s23 c3-8 c3-11) (joins s23 c3-11 c3-8) (= (moves s23) 3)
    (joins s24 c9-8 c9-11) (joins s24 c9-11 c9-8) (= (moves s24) 3)
    (joins s25 c18-8 c18-11) (joins s25 c18-11 c18-8) (= (moves s25) 3)
    (joins s26 c24-8 c24-11) (joins s26 c24-11 c24-8) (= (moves s26) 3)
    (joins s27 c3-11 c3-17) (joins s27 c3-17 c3-11) (= (moves s27) 6)
    (joins s28 c3-11 c9-11) (joins s28 c9-11 c3-11) (= (moves s28) 6)
    (joins s29 c9-11 c9-14) (joins s29 c9-14 c9-11) (= (moves s29) 3)
    (joins s30 c9-11 c18-11) (joins s30 c18-11 c9-11) (= (moves s30) 9)
    (joins s31 c18-11 c18-14) (joins s31 c18-14 c18-11) (= (moves s31) 3)
    (joins s32 c18-11 c24-11) (joins s32 c24-11 c18-11) (= (moves s32) 6)
    (joins s33 c24-11 c24-17) (joins s33 c24-17 c24-11) (= (moves s33) 6)
    (joins s34 c9-14 c3-17) (joins s34 c3-17 c9-14) (= (moves s34) 9)
    (joins s35 c9-14 c12-17) (joins s35 c12-17 c9-14) (= (moves s35) 6)
    (joins s36 c18-14 c15-17) (joins s36 c15-17 c18-14) (= (moves s36) 6)
    (joins s37 c18-14 c24-17) (joins s37 c24-17 c18-14) (= (moves s37) 9)
    (joins s38 c3-17 c24-17) (joins s38 c24-17 c3-17) (= (moves s38) 7)
    (joins s39 c3-17 c3-20) (joins s39 c3-20 c3-17) (= (moves s39) 3)
    (joins s40 c12-17 c9-20) (joins s40 c9-20 c12-17) (= (moves s40) 6)
    (joins s41 c12-17 c15-17) (joins s41 c15-17 c12-17) (= (moves s41) 3)
    (joins s42 c15-17 c18-20) (joins s42 c18-20 c15-17) (= (moves s42) 6)
    (joins s43 c24-17 c24-18) (joins s43 c24-18 c24-17) (= (moves s43) 1)
    (joins s44 c24-18 c24-19) (joins s44 c24-19 c24-18) (= (moves s44) 1)
    (joins s45 c24-19 c24-20) (joins s45 c24-20 c24-19) (= (moves s45) 1)
    (joins s46 c3-20 c3-23) (joins s46 c3-23 c3-20) (= (moves s46) 3)
    (joins s47 c3-20 c9-20) (joins s47 c9-20 c3-20) (= (moves s47) 6)
    (joins s48 c9-20 c9-23) (joins s48 c9-23 c9-20) (= (moves s48) 3)
    (joins s49 c18-20 c18-23) (joins s49 c18-23 c18-20) (= (moves s49) 3)
    (joins s50 c18-20 c24-20) (joins s50 c24-20 c18-20) (= (moves s50) 6)
    (joins s51 c24-20 c24-23) (joins s51 c24-23 c24-20) (= (moves s51) 3)
    (joins s52 c3-23 c1-28) (joins s52 c1-28 c3-23) (= (moves s52) 7)
    (joins s53 c1-28 c5-29) (joins s53 c5-29 c1-28) (= (moves s53) 5)
    (joins s54 c5-29 c6-29) (joins s54 c6-29 c5-29) (= (moves s54) 1)
    (joins s55 c3-23 c4-23) (joins s55 c4-23 c3-23) (= (moves s55) 1)
    (joins s56 c4-23 c5-23) (joins s56 c5-23 c4-23) (= (moves s56) 1)
    (joins s57 c5-23 c6-23) (joins s57 c6-23 c5-23) (= (moves s57) 1)
    (joins s58 c6-23 c6-24) (joins s58 c6-24 c6-23) (= (moves s58) 1)
    (joins s59 c6-24 c6-28) (joins s59 c6-28 c6-24) (= (moves s59) 4)
    (joins s60 c6-28 c6-29) (joins s60 c6-29 c6-28) (= (moves s60) 1)
    (joins s61 c6-23 c7-23) (joins s61 c7-23 c6-23) (= (moves s61) 1)
    (joins s62 c7-23 c8-23) (joins s62 c8-23 c7-23) (= (moves s62) 1)
    (joins s63 c8-23 c9-23) (joins s63 c9-23 c8-23) (= (moves s63) 1)
    (joins s64 c9-23 c12-23) (joins s64 c12-23 c9-23) (= (moves s64) 3)
    (joins s65 c12-23 c9-29) (joins s65 c9-29 c12-23) (= (moves s65) 9)
    (joins s66 c12-23 c15-23) (joins s66 c15-23 c12-23) (= (moves s66) 3)
    (joins s67 c15-23 c18-29) (joins s67 c18-29 c15-23) (= (moves s67) 9)
    (joins s68 c15-23 c18-23) (joins s68 c18-23 c15-23) (= (moves s68) 3)
    (joins s69 c18-23 c21-23) (joins s69 c21-23 c18-23) (= (moves s69) 3)
    (joins s70 c21-23 c21-29) (joins s70 c21-29 c21-23) (= (moves s70) 6)
    (joins s71 c21-23 c22-23) (joins s71 c22-23 c21-23) (= (moves s71) 1)
    (joins s72 c22-23 c23-23) (joins s72 c23-23 c22-23) (= (moves s72) 1)
    (joins s73 c23-23 c24-23) (joins s73 c24-23 c23-23) (= (moves s73) 1)
    (joins s74 c24-23 c21-29) (joins s74 c21-29 c24-23) (= (moves s74) 13)
    (joins s75 c6-29 c7-29) (joins s75 c7-29 c6-29) (= (moves s75) 1)
    (joins s76 c7-29 c8-29) (joins s76 c8-29 c7-29) (= (moves s76) 1)
    (joins s77 c8-29 c9-29) (joins s77 c9-29 c8-29) (= (moves s77) 1)
    (joins s78 c9-29 c18-29) (joins s78 c18-29 c9-29) (= (moves s78) 9)
    (joins s79 c18-29 c19-29) (joins s79 c19-29 c18-29) (= (moves s79) 1)
    (joins s80 c19-29 c20-29) (joins s80 c20-29 c19-29) (= (moves s80) 1)
    (joins s81 c20-29 c21-29) (joins s81 c21-29 c20-29) (= (moves s81) 1)
  )
  (:goal (and
    (visited c6-3)
    (visited c2-4)
    (visited c22-4)
    (visited c23-4)
    (visited c6-5)
    (visited c8-8)
    (visited c24-18)
    (visited c24-19)
    (visited c4-23)
    (visited c5-23)
    (visited c6-23)
    (visited c7-23)
    (visited c8-23)
    (visited c22-23)
    (visited c23-23)
    (visited c6-24)
    (visited c1-28)
    (visited c6-28)
    (visited c5-29)
    (visited c6-29)
    (visited c7-29)
    (visited c8-29)
    (visited c19-29)
    (visited c20-29)
    (swept s1)
    (swept s6)
    (swept s53)
    (swept s59)
  ))
  (:metric minimize (total-cost)))
