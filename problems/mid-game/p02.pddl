; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %      %%..........%%......%
; % %%%% %%.%%%%%%%%.%%.%%%% %
; % %%%% %%.%%%%%%%%.%%.%%%% %
; %     P      ...........   %
; %%% %%.%%%%% %%.%%%%%.%% %%%
; %%% %%.%%%%% %%.%%%%%.%% %%%
; %%% %%.%%%%% %%.%%%%%.%% %%%
; T   %%...    %%.......%%   T
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%%G                     %%%
; %%% %%%%% %%%--%%% %%%%% %%%
; %%% %%%%% %NNNNNN% %%%%% %%%
; %%% %%    %NNNNNN%    %% %%%
; %%% %% %% %NNNNNN% %% %% %%%
; %%% %% %%g%%%%%%%% %% %% %%%
; T      %%          %%      T
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%%          %%          %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %   ..                     %
; % %%%% %%%%% %% %%%%%.%%%% %
; % %%%% %%%%% %% %%%%%.%%%% %
; % %%%% %%    %%    %%.%%%% %
; % %%%% %% %%%%%%%% %%.%%%% %
; % %%%% %% %%%%%%%% %%.%%%% %
; %      ..                  %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c26-1 c9-3 c18-3 c21-3 c3-4 c6-4 c9-4 c12-4 c13-4 c14-4 c15-4 c16-4
    c17-4 c18-4 c19-4 c20-4 c21-4 c22-4 c23-4 c24-4 c6-5 c15-5 c21-5 c3-8
    c8-8 c9-8 c17-8 c18-8 c19-8 c24-8 c3-11 c9-11 c18-11 c24-11 c9-14 c18-14
    c3-17 c12-17 c15-17 c24-17 c3-20 c9-20 c18-20 c24-20 c3-23 c4-23 c5-23 c6-23
    c9-23 c12-23 c15-23 c18-23 c21-23 c24-23 c21-24 c21-28 c6-29 c7-29 c8-29 c9-29
    c18-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83
    - segment)
  (:init
    (at c6-4)
    (= (total-cost) 0)
    (joins s0 c3-4 c6-4) (joins s0 c6-4 c3-4) (= (moves s0) 13)
    (joins s1 c3-4 c3-8) (joins s1 c3-8 c3-4) (= (moves s1) 4)
    (joins s2 c3-4 c6-4) (joins s2 c6-4 c3-4) (= (moves s2) 3)
    (joins s3 c6-4 c6-5) (joins s3 c6-5 c6-4) (= (moves s3) 1)
    (joins s4 c6-5 c8-8) (joins s4 c8-8 c6-5) (= (moves s4) 5)
    (joins s5 c8-8 c9-8) (joins s5 c9-8 c8-8) (= (moves s5) 1)
    (joins s6 c6-4 c9-4) (joins s6 c9-4 c6-4) (= (moves s6) 3)
    (joins s7 c9-4 c9-3) (joins s7 c9-3 c9-4) (= (moves s7) 1)
    (joins s8 c9-3 c18-3) (joins s8 c18-3 c9-3) (= (moves s8) 13)
    (joins s9 c18-3 c18-4) (joins s9 c18-4 c18-3) (= (moves s9) 1)
    (joins s10 c9-4 c12-4) (joins s10 c12-4 c9-4) (= (moves s10) 3)
    (joins s11 c12-4 c9-8) (joins s11 c9-8 c12-4) (= (moves s11) 7)
    (joins s12 c12-4 c13-4) (joins s12 c13-4 c12-4) (= (moves s12) 1)
    (joins s13 c13-4 c14-4) (joins s13 c14-4 c13-4) (= (moves s13) 1)
    (joins s14 c14-4 c15-4) (joins s14 c15-4 c14-4) (= (moves s14) 1)
    (joins s15 c15-4 c15-5) (joins s15 c15-5 c15-4) (= (moves s15) 1)
    (joins s16 c15-5 c17-8) (joins s16 c17-8 c15-5) (= (moves s16) 5)
    (joins s17 c17-8 c18-8) (joins s17 c18-8 c17-8) (= (moves s17) 1)
    (joins s18 c15-4 c16-4) (joins s18 c16-4 c15-4) (= (moves s18) 1)
    (joins s19 c16-4 c17-4) (joins s19 c17-4 c16-4) (= (moves s19) 1)
    (joins s20 c17-4 c18-4) (joins s20 c18-4 c17-4) (= (moves s20) 1)
    (joins s21 c18-4 c19-4) (joins s21 c19-4 c18-4) (= (moves s21) 1)
    (joins s22 c19-4 c20-4) (joins s22 c20-4 c19-4) (= (moves s22) 1)
    (joins s23 c20-4 c21-4) (joins s23 c21-4 c20-4) (= (moves s23) 1)
    (joins s24 c21-4 c21-3) (joins s24 c21-3 c21-4) (= (moves s24) 1)
    (joins s25 c21-3 c26-1) (joins s25 c26-1 c21-3) (= (moves s25) 7)
    (joins s26 c26-1 c24-4) (joins s26 c24-4 c26-1) (= (moves s26) 5)
    (joins s27 c21-4 c21-5) (joins s27 c21-5 c21-4) (= (moves s27) 1)
    (joins s28 c21-5 c19-8) (joins s28 c19-8 c21-5) (= (moves s28) 5)
    (joins s29 c19-8 c18-8) (joins s29 c18-8 c19-8) (= (moves s29) 1)
    (joins s30 c21-4 c22-4) (joins s30 c22-4 c21-4) (= (moves s30) 1)
    (joins s31 c22-4 c23-4) (joins s31 c23-4 c22-4) (= (moves s31) 1)
    (joins s32 c23-4 c24-4) (joins s32 c24-4 c23-4) (= (moves s32) 1)
    (joins s33 c24-4 c24-8) (joins s33 c24-8 c24-4) (= (moves s33) 4)
    (joins s34 c3-8 c24-8) (joins s34 c24-8 c3-8) (= (moves s34) 7)
    (joins s35 c3-8 c3-11) (joins s35 c3-11 c3-8) (= (moves s35) 3)
    (joins s36 c9-8 c9-11) (joins s36 c9-11 c9-8) (= (moves s36) 3)
    (joins s37 c18-8 c18-11) (joins s37 c18-11 c18-8) (= (moves s37) 3)
    (joins s38 c24-8 c24-11) (joins s38 c24-11 c24-8) (= (moves s38) 3)
    (joins s39 c3-11 c3-17) (joins s39 c3-17 c3-11) (= (moves s39) 6)
    (joins s40 c3-11 c9-11) (joins s40 c9-11 c3-11) (= (moves s40) 6)
    (joins s41 c9-11 c9-14) (joins s41 c9-14 c9-11) (= (moves s41) 3)
    (joins s42 c9-11 c18-11) (joins s42 c18-11 c9-11) (= (moves s42) 9)
    (joins s43 c18-11 c18-14) (joins s43 c18-14 c18-11) (= (moves s43) 3)
    (joins s44 c18-11 c24-11) (joins s44 c24-11 c18-11) (= (moves s44) 6)
    (joins s45 c24-11 c24-17) (joins s45 c24-17 c24-11) (= (moves s45) 6)
    (joins s46 c9-14 c3-17) (joins s46 c3-17 c9-14) (= (moves s46) 9)
    (joins s47 c9-14 c12-17) (joins s47 c12-17 c9-14) (= (moves s47) 6)
    (joins s48 c18-14 c15-17) (joins s48 c15-17 c18-14) (= (moves s48) 6)
    (joins s49 c18-14 c24-17) (joins s49 c24-17 c18-14) (= (moves s49) 9)
    (joins s50 c3-17 c24-17) (joins s50 c24-17 c3-17) (= (moves s50) 7)
    (joins s51 c3-17 c3-20) (joins s51 c3-20 c3-17) (= (moves s51) 3)
    (joins s52 c12-17 c9-20) (joins s52 c9-20 c12-17) (= (moves s52) 6)
    (joins s53 c12-17 c15-17) (joins s53 c15-17 c12-17) (= (moves s53) 3)
    (joins s54 c15-17 c18-20) (joins s54 c18-20 c15-17) (= (moves s54) 6)
    (joins s55 c24-17 c24-20) (joins s55 c24-20 c24-17) (= (moves s55) 3)
    (joins s56 c3-20 c3-23) (joins s56 c3-23 c3-20) (= (moves s56) 3)
    (joins s57 c3-20 c9-20) (joins s57 c9-20 c3-20) (= (moves s57) 6)
    (joins s58 c9-20 c9-23) (joins s58 c9-23 c9-20) (= (moves s58) 3)
    (joins s59 c18-20 c18-23) (joins s59 c18-23 c18-20) (= (moves s59) 3)
    (joins s60 c18-20 c24-20) (joins s60 c24-20 c18-20) (= (moves s60) 6)
    (joins s61 c24-20 c24-23) (joins s61 c24-23 c24-20) (= (moves s61) 3)
    (joins s62 c3-23 c6-29) (joins s62 c6-29 c3-23) (= (moves s62) 13)
    (joins s63 c3-23 c4-23) (joins s63 c4-23 c3-23) (= (moves s63) 1)
    (joins s64 c4-23 c5-23) (joins s64 c5-23 c4-23) (= (moves s64) 1)
    (joins s65 c5-23 c6-23) (joins s65 c6-23 c5-23) (= (moves s65) 1)
    (joins s66 c6-23 c6-29) (joins s66 c6-29 c6-23) (= (moves s66) 6)
    (joins s67 c6-23 c9-23) (joins s67 c9-23 c6-23) (= (moves s67) 3)
    (joins s68 c9-23 c12-23) (joins s68 c12-23 c9-23) (= (moves s68) 3)
    (joins s69 c12-23 c9-29) (joins s69 c9-29 c12-23) (= (moves s69) 9)
    (joins s70 c12-23 c15-23) (joins s70 c15-23 c12-23) (= (moves s70) 3)
    (joins s71 c15-23 c18-29) (joins s71 c18-29 c15-23) (= (moves s71) 9)
    (joins s72 c15-23 c18-23) (joins s72 c18-23 c15-23) (= (moves s72) 3)
    (joins s73 c18-23 c21-23) (joins s73 c21-23 c18-23) (= (moves s73) 3)
    (joins s74 c21-23 c21-24) (joins s74 c21-24 c21-23) (= (moves s74) 1)
    (joins s75 c21-24 c21-28) (joins s75 c21-28 c21-24) (= (moves s75) 4)
    (joins s76 c21-28 c21-29) (joins s76 c21-29 c21-28) (= (moves s76) 1)
    (joins s77 c21-23 c24-23) (joins s77 c24-23 c21-23) (= (moves s77) 3)
    (joins s78 c24-23 c21-29) (joins s78 c21-29 c24-23) (= (moves s78) 13)
    (joins s79 c6-29 c7-29) (joins s79 c7-29 c6-29) (= (moves s79) 1)
    (joins s80 c7-29 c8-29) (joins s80 c8-29 c7-29) (= (moves s80) 1)
    (joins s81 c8-29 c9-29) (joins s81 c9-29 c8-29) (= (moves s81) 1)
    (joins s82 c9-29 c18-29) (joins s82 c18-29 c9-29) (= (moves s82) 9)
    (joins s83 c18-29 c21-29) (joins s83 c21-29 c18-29) (= (moves s83) 3)
  )
  (:goal (and
    (visited c26-1)
    (visited c9-3)
    (visited c18-3)
    (visited c21-3)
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
    (visited c6-5)
    (visited c15-5)
    (visited c21-5)
    (visited c8-8)
    (visited c17-8)
    (visited c18-8)
    (visited c19-8)
    (visited c4-23)
    (visited c5-23)
    (visited c21-24)
    (visited c21-28)
    (visited c7-29)
    (visited c8-29)
    (swept s4)
    (swept s8)
    (swept s16)
    (swept s25)
    (swept s28)
    (swept s75)
  ))
  (:metric minimize (total-cost)))
