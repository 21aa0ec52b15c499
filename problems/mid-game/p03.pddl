; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %......%%..........%%....g.%
; % %%%%.%%.%%%%%%%%.%%.%%%% %
; % %%%%.%%.%%%%%%%%.%%.%%%% %
; %   ...........      g  g  %
; %%% %%.%%%%%.%% %%%%%.%% %%%
; %%% %%.%%%%%.%% %%%%%.%% %%%
; %%% %%.%%%%%.%% %%%%%.%% %%%
; T   %%.....g.%%    ...%%   T
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%%                      %%%
; %%% %%%%% %%%--%%% %%%%% %%%
; %%% %%%%% %NNNNNN% %%%%% %%%
; %%% %%    %NNNNNN%    %% %%%
; %%% %% %% %NNNNNN% %% %% %%%
; %%% %%P%% %%%%%%%% %% %% %%%
; T      %%          %%      T
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%%          %%          %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %   .....                  %
; % %%%%.%%%%% %% %%%%% %%%% %
; % %%%%.%%%%% %% %%%%% %%%% %
; % %%%%.%%    %%    %% %%%% %
; % %%%%.%% %%%%%%%% %% %%%% %
; % %%%%.%% %%%%%%%% %% %%%% %
; %                          %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c1-1 c26-1 c6-3 c9-3 c18-3 c21-3 c3-4 c4-4 c5-4 c6-4 c7-4 c8-4
    c9-4 c10-4 c11-4 c12-4 c13-4 c14-4 c15-4 c18-4 c21-4 c24-4 c6-5 c12-5
    c21-5 c3-8 c8-8 c9-8 c10-8 c18-8 c19-8 c24-8 c3-11 c9-11 c18-11 c24-11
    c9-14 c18-14 c6-16 c3-17 c12-17 c15-17 c24-17 c3-20 c9-20 c18-20 c24-20 c3-23
    c4-23 c5-23 c6-23 c7-23 c8-23 c9-23 c12-23 c15-23 c18-23 c21-23 c24-23 c6-24
    c6-28 c6-29 c9-29 c18-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83 s84 s85 s86
    - segment)
  (:init
    (at c6-16)
    (= (total-cost) 0)
    (joins s0 c3-4 c1-1) (joins s0 c1-1 c3-4) (= (moves s0) 5)
    (joins s1 c1-1 c6-3) (joins s1 c6-3 c1-1) (= (moves s1) 7)
    (joins s2 c6-3 c6-4) (joins s2 c6-4 c6-3) (= (moves s2) 1)
    (joins s3 c3-4 c3-8) (joins s3 c3-8 c3-4) (= (moves s3) 4)
    (joins s4 c3-4 c4-4) (joins s4 c4-4 c3-4) (= (moves s4) 1)
    (joins s5 c4-4 c5-4) (joins s5 c5-4 c4-4) (= (moves s5) 1)
    (joins s6 c5-4 c6-4) (joins s6 c6-4 c5-4) (= (moves s6) 1)
    (joins s7 c6-4 c6-5) (joins s7 c6-5 c6-4) (= (moves s7) 1)
    (joins s8 c6-5 c8-8) (joins s8 c8-8 c6-5) (= (moves s8) 5)
    (joins s9 c8-8 c9-8) (joins s9 c9-8 c8-8) (= (moves s9) 1)
    (joins s10 c6-4 c7-4) (joins s10 c7-4 c6-4) (= (moves s10) 1)
    (joins s11 c7-4 c8-4) (joins s11 c8-4 c7-4) (= (moves s11) 1)
    (joins s12 c8-4 c9-4) (joins s12 c9-4 c8-4) (= (moves s12) 1)
    (joins s13 c9-4 c9-3) (joins s13 c9-3 c9-4) (= (moves s13) 1)
    (joins s14 c9-3 c18-3) (joins s14 c18-3 c9-3) (= (moves s14) 13)
    (joins s15 c18-3 c18-4) (joins s15 c18-4 c18-3) (= (moves s15) 1)
    (joins s16 c9-4 c10-4) (joins s16 c10-4 c9-4) (= (moves s16) 1)
    (joins s17 c10-4 c11-4) (joins s17 c11-4 c10-4) (= (moves s17) 1)
    (joins s18 c11-4 c12-4) (joins s18 c12-4 c11-4) (= (moves s18) 1)
    (joins s19 c12-4 c12-5) (joins s19 c12-5 c12-4) (= (moves s19) 1)
    (joins s20 c12-5 c10-8) (joins s20 c10-8 c12-5) (= (moves s20) 5)
    (joins s21 c10-8 c9-8) (joins s21 c9-8 c10-8) (= (moves s21) 1)
    (joins s22 c12-4 c13-4) (joins s22 c13-4 c12-4) (= (moves s22) 1)
    (joins s23 c13-4 c14-4) (joins s23 c14-4 c13-4) (= (moves s23) 1)
    (joins s24 c14-4 c15-4) (joins s24 c15-4 c14-4) (= (moves s24) 1)
    (joins s25 c15-4 c18-8) (joins s25 c18-8 c15-4) (= (moves s25) 7)
    (joins s26 c15-4 c18-4) (joins s26 c18-4 c15-4) (= (moves s26) 3)
    (joins s27 c18-4 c21-4) (joins s27 c21-4 c18-4) (= (moves s27) 3)
    (joins s28 c21-4 c21-3) (joins s28 c21-3 c21-4) (= (moves s28) 1)
    (joins s29 c21-3 c26-1) (joins s29 c26-1 c21-3) (= (moves s29) 7)
    (joins s30 c26-1 c24-4) (joins s30 c24-4 c26-1) (= (moves s30) 5)
    (joins s31 c21-4 c21-5) (joins s31 c21-5 c21-4) (= (moves s31) 1)
    (joins s32 c21-5 c19-8) (joins s32 c19-8 c21-5) (= (moves s32) 5)
    (joins s33 c19-8 c18-8) (joins s33 c18-8 c19-8) (= (moves s33) 1)
    (joins s34 c21-4 c24-4) (joins s34 c24-4 c21-4) (= (moves s34) 3)
    (joins s35 c24-4 c24-8) (joins s35 c24-8 c24-4) (= (moves s35) 4)
    (joins s36 c3-8 c24-8) (joins s36 c24-8 c3-8) (= (moves s36) 7)
    (joins s37 c3-8 c3-11) (joins s37 c3-11 c3-8) (= (moves s37) 3)
    (joins s38 c9-8 c9-11) (joins s38 c9-11 c9-8) (= (moves s38) 3)
    (joins s39 c18-8 c18-11) (joins s39 c18-11 c18-8) (= (moves s39) 3)
    (joins s40 c24-8 c24-11) (joins s40 c24-11 c24-8) (= (moves s40) 3)
    (joins s41 c3-11 c3-17) (joins s41 c3-17 c3-11) (= (moves s41) 6)
    (joins s42 c3-11 c9-11) (joins s42 c9-11 c3-11) (= (moves s42) 6)
    (joins s43 c9-11 c9-14) (joins s43 c9-14 c9-11) (= (moves s43) 3)
    (joins s44 c9-11 c18-11) (joins s44 c18-11 c9-11) (= (moves s44) 9)
    (joins s45 c18-11 c18-14) (joins s45 c18-14 c18-11) (= (moves s45) 3)
    (joins s46 c18-11 c24-11) (joins s46 c24-11 c18-11) (= (moves s46) 6)
    (joins s47 c24-11 c24-17) (joins s47 c24-17 c24-11) (= (moves s47) 6)
    (joins s48 c9-14 c6-16) (joins s48 c6-16 c9-14) (= (moves s48) 5)
    (joins s49 c6-16 c3-17) (joins s49 c3-17 c6-16) (= (moves s49) 4)
    (joins s50 c9-14 c12-17) (joins s50 c12-17 c9-14) (= (moves s50) 6)
    (joins s51 c18-14 c15-17) (joins s51 c15-17 c18-14) (= (moves s51) 6)
    (joins s52 c18-14 c24-17) (joins s52 c24-17 c18-14) (= (moves s52) 9)
    (joins s53 c3-17 c24-17) (joins s53 c24-17 c3-17) (= (moves s53) 7)
    (joins s54 c3-17 c3-20) (joins s54 c3-20 c3-17) (= (moves s54) 3)
    (joins s55 c12-17 c9-20) (joins s55 c9-20 c12-17) (= (moves s55) 6)
    (joins s56 c12-17 c15-17) (joins s56 c15-17 c12-17) (= (moves s56) 3)
    (joins s57 c15-17 c18-20) (joins s57 c18-20 c15-17) (= (moves s57) 6)
    (joins s58 c24-17 c24-20) (joins s58 c24-20 c24-17) (= (moves s58) 3)
    (joins s59 c3-20 c3-23) (joins s59 c3-23 c3-20) (= (moves s59) 3)
    (joins s60 c3-20 c9-20) (joins s60 c9-20 c3-20) (= (moves s60) 6)
    (joins s61 c9-20 c9-23) (joins s61 c9-23 c9-20) (= (moves s61) 3)
    (joins s62 c18-20 c18-23) (joins s62 c18-23 c18-20) (= (moves s62) 3)
    (joins s63 c18-20 c24-20) (joins s63 c24-20 c18-20) (= (moves s63) 6)
    (joins s64 c24-20 c24-23) (joins s64 c24-23 c24-20) (= (moves s64) 3)
    (joins s65 c3-23 c6-29) (joins s65 c6-29 c3-23) (= (moves s65) 13)
    (joins s66 c3-23 c4-23) (joins s66 c4-23 c3-23) (= (moves s66) 1)
    (joins s67 c4-23 c5-23) (joins s67 c5-23 c4-23) (= (moves s67) 1)
    (joins s68 c5-23 c6-23) (joins s68 c6-23 c5-23) (= (moves s68) 1)
    (joins s69 c6-23 c6-24) (joins s69 c6-24 c6-23) (= (moves s69) 1)
    (joins s70 c6-24 c6-28) (joins s70 c6-28 c6-24) (= (moves s70) 4)
    (joins s71 c6-28 c6-29) (joins s71 c6-29 c6-28) (= (moves s71) 1)
    (joins s72 c6-23 c7-23) (joins s72 c7-23 c6-23) (= (moves s72) 1)
    (joins s73 c7-23 c8-23) (joins s73 c8-23 c7-23) (= (moves s73) 1)
    (joins s74 c8-23 c9-23) (joins s74 c9-23 c8-23) (= (moves s74) 1)
    (joins s75 c9-23 c12-23) (joins s75 c12-23 c9-23) (= (moves s75) 3)
    (joins s76 c12-23 c9-29) (joins s76 c9-29 c12-23) (= (moves s76) 9)
    (joins s77 c12-23 c15-23) (joins s77 c15-23 c12-23) (= (moves s77) 3)
    (joins s78 c15-23 c18-29) (joins s78 c18-29 c15-23) (= (moves s78) 9)
    (joins s79 c15-23 c18-23) (joins s79 c18-23 c15-23) (= (moves s79) 3)
    (joins s80 c18-23 c21-23) (joins s80 c21-23 c18-23) (= (moves s80) 3)
    (joins s81 c21-23 c21-29) (joins s81 c21-29 c21-23) (= (moves s81) 6)
    (joins s82 c21-23 c24-23) (joins s82 c24-23 c21-23) (= (moves s82) 3)
    (joins s83 c24-23 c21-29) (joins s83 c21-29 c24-23) (= (moves s83) 13)
    (joins s84 c6-29 c9-29) (joins s84 c9-29 c6-29) (= (moves s84) 3)
    (joins s85 c9-29 c18-29) (joins s85 c18-29 c9-29) (= (moves s85) 9)
    (joins s86 c18-29 c21-29) (joins s86 c21-29 c18-29) (= (moves s86) 3)
  )
  (:goal (and
    (visited c1-1)
    (visited c26-1)
    (visited c6-3)
    (visited c9-3)
    (visited c18-3)
    (visited c21-3)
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
    (visited c6-5)
    (visited c12-5)
    (visited c21-5)
    (visited c8-8)
    (visited c9-8)
    (visited c10-8)
    (visited c19-8)
    (visited c4-23)
    (visited c5-23)
    (visited c6-23)
    (visited c7-23)
    (visited c8-23)
    (visited c6-24)
    (visited c6-28)
    (swept s1)
    (swept s8)
    (swept s14)
    (swept s20)
    (swept s29)
    (swept s32)
    (swept s70)
  ))
  (:metric minimize (total-cost)))
