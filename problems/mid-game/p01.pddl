; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %G.....%%        P.%%      %
; % %%%%.%% %%%%%%%%.%% %%%% %
; % %%%%.%% %%%%%%%%.%% %%%% %
; %               G     ..   %
; %%% %%.%%%%% %%.%%%%% %% %%%
; %%% %%.%%%%% %%.%%%%% %% %%%
; %%% %%.%%%%% %%.%%%%% %% %%%
; T   %%...    %%...    %%   T
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%%                      %%%
; %%% %%%%% %%%--%%% %%%%% %%%
; %%% %%%%% %NNNNNN% %%%%% %%%
; %%% %%    %NNNNNN%    %% %%%
; %%% %% %% %NNNNNN% %% %% %%%
; %%% %% %% %%%%%%%% %% %% %%%
; T      %%   G      %%      G
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%%          %%          %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %                          %
; % %%%% %%%%% %% %%%%% %%%% %
; % %%%% %%%%% %% %%%%% %%%% %
; % %%%% %%    %%    %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; %                          %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c1-1 c17-1 c18-1 c6-3 c18-3 c3-4 c6-4 c9-4 c12-4 c15-4 c18-4 c21-4
    c22-4 c23-4 c24-4 c6-5 c15-5 c3-8 c8-8 c9-8 c17-8 c18-8 c24-8 c3-11
    c9-11 c18-11 c24-11 c9-14 c18-14 c3-17 c12-17 c15-17 c24-17 c3-20 c9-20 c18-20
    c24-20 c3-23 c6-23 c9-23 c12-23 c15-23 c18-23 c21-23 c24-23 c6-29 c9-29 c18-29
    c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70
    - segment)
  (:init
    (at c17-1)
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
    (joins s9 c9-4 c17-1) (joins s9 c17-1 c9-4) (= (moves s9) 11)
    (joins s10 c17-1 c18-1) (joins s10 c18-1 c17-1) (= (moves s10) 1)
    (joins s11 c18-1 c18-3) (joins s11 c18-3 c18-1) (= (moves s11) 2)
    (joins s12 c18-3 c18-4) (joins s12 c18-4 c18-3) (= (moves s12) 1)
    (joins s13 c9-4 c12-4) (joins s13 c12-4 c9-4) (= (moves s13) 3)
    (joins s14 c12-4 c9-8) (joins s14 c9-8 c12-4) (= (moves s14) 7)
    (joins s15 c12-4 c15-4) (joins s15 c15-4 c12-4) (= (moves s15) 3)
    (joins s16 c15-4 c15-5) (joins s16 c15-5 c15-4) (= (moves s16) 1)
    (joins s17 c15-5 c17-8) (joins s17 c17-8 c15-5) (= (moves s17) 5)
    (joins s18 c17-8 c18-8) (joins s18 c18-8 c17-8) (= (moves s18) 1)
    (joins s19 c15-4 c18-4) (joins s19 c18-4 c15-4) (= (moves s19) 3)
    (joins s20 c18-4 c21-4) (joins s20 c21-4 c18-4) (= (moves s20) 3)
    (joins s21 c21-4 c24-4) (joins s21 c24-4 c21-4) (= (moves s21) 13)
    (joins s22 c21-4 c18-8) (joins s22 c18-8 c21-4) (= (moves s22) 7)
    (joins s23 c21-4 c22-4) (joins s23 c22-4 c21-4) (= (moves s23) 1)
    (joins s24 c22-4 c23-4) (joins s24 c23-4 c22-4) (= (moves s24) 1)
    (joins s25 c23-4 c24-4) (joins s25 c24-4 c23-4) (= (moves s25) 1)
    (joins s26 c24-4 c24-8) (joins s26 c24-8 c24-4) (= (moves s26) 4)
    (joins s27 c3-8 c24-8) (joins s27 c24-8 c3-8) (= (moves s27) 7)
    (joins s28 c3-8 c3-11) (joins s28 c3-11 c3-8) (= (moves s28) 3)
    (joins s29 c9-8 c9-11) (joins s29 c9-11 c9-8) (= (moves s29) 3)
    (joins s30 c18-8 c18-11) (joins s30 c18-11 c18-8) (= (moves s30) 3)
    (joins s31 c24-8 c24-11) (joins s31 c24-11 c24-8) (= (moves s31) 3)
    (joins s32 c3-11 c3-17) (joins s32 c3-17 c3-11) (= (moves s32) 6)
    (joins s33 c3-11 c9-11) (joins s33 c9-11 c3-11) (= (moves s33) 6)
    (joins s34 c9-11 c9-14) (joins s34 c9-14 c9-11) (= (moves s34) 3)
    (joins s35 c9-11 c18-11) (joins s35 c18-11 c9-11) (= (moves s35) 9)
    (joins s36 c18-11 c18-14) (joins s36 c18-14 c18-11) (= (moves s36) 3)
    (joins s37 c18-11 c24-11) (joins s37 c24-11 c18-11) (= (moves s37) 6)
    (joins s38 c24-11 c24-17) (joins s38 c24-17 c24-11) (= (moves s38) 6)
    (joins s39 c9-14 c3-17) (joins s39 c3-17 c9-14) (= (moves s39) 9)
    (joins s40 c9-14 c12-17) (joins s40 c12-17 c9-14) (= (moves s40) 6)
    (joins s41 c18-14 c15-17) (joins s41 c15-17 c18-14) (= (moves s41) 6)
    (joins s42 c18-14 c24-17) (joins s42 c24-17 c18-14) (= (moves s42) 9)
    (joins s43 c3-17 c24-17) (joins s43 c24-17 c3-17) (= (moves s43) 7)
    (joins s44 c3-17 c3-20) (joins s44 c3-20 c3-17) (= (moves s44) 3)
    (joins s45 c12-17 c9-20) (joins s45 c9-20 c12-17) (= (moves s45) 6)
    (joins s46 c12-17 c15-17) (joins s46 c15-17 c12-17) (= (moves s46) 3)
    (joins s47 c15-17 c18-20) (joins s47 c18-20 c15-17) (= (moves s47) 6)
    (joins s48 c24-17 c24-20) (joins s48 c24-20 c24-17) (= (moves s48) 3)
    (joins s49 c3-20 c3-23) (joins s49 c3-23 c3-20) (= (moves s49) 3)
    (joins s50 c3-20 c9-20) (joins s50 c9-20 c3-20) (= (moves s50) 6)
    (joins s51 c9-20 c9-23) (joins s51 c9-23 c9-20) (= (moves s51) 3)
    (joins s52 c18-20 c18-23) (joins s52 c18-23 c18-20) (= (moves s52) 3)
    (joins s53 c18-20 c24-20) (joins s53 c24-20 c18-20) (= (moves s53) 6)
    (joins s54 c24-20 c24-23) (joins s54 c24-23 c24-20) (= (moves s54) 3)
    (joins s55 c3-23 c6-29) (joins s55 c6-29 c3-23) (= (moves s55) 13)
    (joins s56 c3-23 c6-23) (joins s56 c6-23 c3-23) (= (moves s56) 3)
    (joins s57 c6-23 c6-29) (joins s57 c6-29 c6-23) (= (moves s57) 6)
    (joins s58 c6-23 c9-23) (joins s58 c9-23 c6-23) (= (moves s58) 3)
    (joins s59 c9-23 c12-23) (joins s59 c12-23 c9-23) (= (moves s59) 3)
    (joins s60 c12-23 c9-29) (joins s60 c9-29 c12-23) (= (moves s60) 9)
    (joins s61 c12-23 c15-23) (joins s61 c15-23 c12-23) (= (moves s61) 3)
    (joins s62 c15-23 c18-29) (joins s62 c18-29 c15-23) (= (moves s62) 9)
    (joins s63 c15-23 c18-23) (joins s63 c18-23 c15-23) (= (moves s63) 3)
    (joins s64 c18-23 c21-23) (joins s64 c21-23 c18-23) (= (moves s64) 3)
    (joins s65 c21-23 c21-29) (joins s65 c21-29 c21-23) (= (moves s65) 6)
    (joins s66 c21-23 c24-23) (joins s66 c24-23 c21-23) (= (moves s66) 3)
    (joins s67 c24-23 c21-29) (joins s67 c21-29 c24-23) (= (moves s67) 13)
    (joins s68 c6-29 c9-29) (joins s68 c9-29 c6-29) (= (moves s68) 3)
    (joins s69 c9-29 c18-29) (joins s69 c18-29 c9-29) (= (moves s69) 9)
    (joins s70 c18-29 c21-29) (joins s70 c21-29 c18-29) (= (moves s70) 3)
  )
  (:goal (and
    (visited c1-1)
    (visited c18-1)
    (visited c6-3)
    (visited c18-3)
    (visited c22-4)
    (visited c23-4)
    (visited c6-5)
    (visited c15-5)
    (visited c8-8)
    (visited c17-8)
    (swept s1)
    (swept s6)
    (swept s11)
    (swept s17)
  ))
  (:metric minimize (total-cost)))
