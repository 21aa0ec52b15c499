; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %      %%          %%......%
; % %%%% %% %%%%%%%% %%.%%%% %
; % %%%% %% %%%%%%%% %%.%%%% %
; %            ..            %
; %%% %% %%%%% %% %%%%%.%% %%%
; %%% %% %%%%% %% %%%%%.%% %%%
; %%% %% %%%%% %% %%%%%.%% %%%
; T   %%       %%    ...%%   T
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%%                      %%%
; %%% %%%%% %%%--%%% %%%%% %%%
; %%% %%%%% %NNNNNN% %%%%% %%%
; %%% %%    %NNNNNN%    %% %%%
; %%% %% %% %NNNNNN% %% %% %%%
; %%% %% %% %%%%%%%% %% %% %%%
; T      %%         G%%      T
; %%%.%%%%%%%% %% %%%%%%%% %%%
; %%%.%%%%%%%% %% %%%%%%%% %%%
; %%%.......   %%          %%%
; %%%.%%%%%.%%%%%%%% %%%%% %%%
; %%%.%%%%%.%%%%%%%% %%%%% %%%
; %                  P  G    %
; % %%%% %%%%% %% %%%%% %%%% %
; % %%%% %%%%% %% %%%%% %%%% %
; % %%%% %%    %%    %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; %      ..                  %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c26-1 c21-3 c3-4 c6-4 c9-4 c12-4 c13-4 c14-4 c15-4 c18-4 c21-4 c24-4
    c21-5 c3-8 c9-8 c18-8 c19-8 c24-8 c3-11 c9-11 c18-11 c24-11 c9-14 c18-14
    c3-17 c12-17 c15-17 c24-17 c3-18 c3-19 c3-20 c4-20 c8-20 c9-20 c18-20 c24-20
    c3-21 c9-21 c3-22 c9-22 c3-23 c6-23 c9-23 c12-23 c15-23 c18-23 c19-23 c21-23
    c24-23 c6-29 c7-29 c8-29 c9-29 c18-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76
    - segment)
  (:init
    (at c19-23)
    (= (total-cost) 0)
    (joins s0 c3-4 c6-4) (joins s0 c6-4 c3-4) (= (moves s0) 13)
    (joins s1 c3-4 c3-8) (joins s1 c3-8 c3-4) (= (moves s1) 4)
    (joins s2 c3-4 c6-4) (joins s2 c6-4 c3-4) (= (moves s2) 3)
    (joins s3 c6-4 c9-8) (joins s3 c9-8 c6-4) (= (moves s3) 7)
    (joins s4 c6-4 c9-4) (joins s4 c9-4 c6-4) (= (moves s4) 3)
    (joins s5 c9-4 c18-4) (joins s5 c18-4 c9-4) (= (moves s5) 15)
    (joins s6 c9-4 c12-4) (joins s6 c12-4 c9-4) (= (moves s6) 3)
    (joins s7 c12-4 c9-8) (joins s7 c9-8 c12-4) (= (moves s7) 7)
    (joins s8 c12-4 c13-4) (joins s8 c13-4 c12-4) (= (moves s8) 1)
    (joins s9 c13-4 c14-4) (joins s9 c14-4 c13-4) (= (moves s9) 1)
    (joins s10 c14-4 c15-4) (joins s10 c15-4 c14-4) (= (moves s10) 1)
    (joins s11 c15-4 c18-8) (joins s11 c18-8 c15-4) (= (moves s11) 7)
    (joins s12 c15-4 c18-4) (joins s12 c18-4 c15-4) (= (moves s12) 3)
    (joins s13 c18-4 c21-4) (joins s13 c21-4 c18-4) (= (moves s13) 3)
    (joins s14 c21-4 c21-3) (joins s14 c21-3 c21-4) (= (moves s14) 1)
    (joins s15 c21-3 c26-1) (joins s15 c26-1 c21-3) (= (moves s15) 7)
    (joins s16 c26-1 c24-4) (joins s16 c24-4 c26-1) (= (moves s16) 5)
    (joins s17 c21-4 c21-5) (joins s17 c21-5 c21-4) (= (moves s17) 1)
    (joins s18 c21-5 c19-8) (joins s18 c19-8 c21-5) (= (moves s18) 5)
    (joins s19 c19-8 c18-8) (joins s19 c18-8 c19-8) (= (moves s19) 1)
    (joins s20 c21-4 c24-4) (joins s20 c24-4 c21-4) (= (moves s20) 3)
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
    (joins s39 c3-17 c3-18) (joins s39 c3-18 c3-17) (= (moves s39) 1)
    (joins s40 c3-18 c3-19) (joins s40 c3-19 c3-18) (= (moves s40) 1)
    (joins s41 c3-19 c3-20) (joins s41 c3-20 c3-19) (= (moves s41) 1)
    (joins s42 c12-17 c9-20) (joins s42 c9-20 c12-17) (= (moves s42) 6)
    (joins s43 c12-17 c15-17) (joins s43 c15-17 c12-17) (= (moves s43) 3)
    (joins s44 c15-17 c18-20) (joins s44 c18-20 c15-17) (= (moves s44) 6)
    (joins s45 c24-17 c24-20) (joins s45 c24-20 c24-17) (= (moves s45) 3)
    (joins s46 c3-20 c3-21) (joins s46 c3-21 c3-20) (= (moves s46) 1)
    (joins s47 c3-21 c3-22) (joins s47 c3-22 c3-21) (= (moves s47) 1)
    (joins s48 c3-22 c3-23) (joins s48 c3-23 c3-22) (= (moves s48) 1)
    (joins s49 c3-20 c4-20) (joins s49 c4-20 c3-20) (= (moves s49) 1)
    (joins s50 c4-20 c8-20) (joins s50 c8-20 c4-20) (= (moves s50) 4)
    (joins s51 c8-20 c9-20) (joins s51 c9-20 c8-20) (= (moves s51) 1)
    (joins s52 c9-20 c9-21) (joins s52 c9-21 c9-20) (= (moves s52) 1)
    (joins s53 c9-21 c9-22) (joins s53 c9-22 c9-21) (= (moves s53) 1)
    (joins s54 c9-22 c9-23) (joins s54 c9-23 c9-22) (= (moves s54) 1)
    (joins s55 c18-20 c18-23) (joins s55 c18-23 c18-20) (= (moves s55) 3)
    (joins s56 c18-20 c24-20) (joins s56 c24-20 c18-20) (= (moves s56) 6)
    (joins s57 c24-20 c24-23) (joins s57 c24-23 c24-20) (= (moves s57) 3)
    (joins s58 c3-23 c6-29) (joins s58 c6-29 c3-23) (= (moves s58) 13)
    (joins s59 c3-23 c6-23) (joins s59 c6-23 c3-23) (= (moves s59) 3)
    (joins s60 c6-23 c6-29) (joins s60 c6-29 c6-23) (= (moves s60) 6)
    (joins s61 c6-23 c9-23) (joins s61 c9-23 c6-23) (= (moves s61) 3)
    (joins s62 c9-23 c12-23) (joins s62 c12-23 c9-23) (= (moves s62) 3)
    (joins s63 c12-23 c9-29) (joins s63 c9-29 c12-23) (= (moves s63) 9)
    (joins s64 c12-23 c15-23) (joins s64 c15-23 c12-23) (= (moves s64) 3)
    (joins s65 c15-23 c18-29) (joins s65 c18-29 c15-23) (= (moves s65) 9)
    (joins s66 c15-23 c18-23) (joins s66 c18-23 c15-23) (= (moves s66) 3)
    (joins s67 c18-23 c19-23) (joins s67 c19-23 c18-23) (= (moves s67) 1)
    (joins s68 c19-23 c21-23) (joins s68 c21-23 c19-23) (= (moves s68) 2)
    (joins s69 c21-23 c21-29) (joins s69 c21-29 c21-23) (= (moves s69) 6)
    (joins s70 c21-23 c24-23) (joins s70 c24-23 c21-23) (= (moves s70) 3)
    (joins s71 c24-23 c21-29) (joins s71 c21-29 c24-23) (= (moves s71) 13)
    (joins s72 c6-29 c7-29) (joins s72 c7-29 c6-29) (= (moves s72) 1)
    (joins s73 c7-29 c8-29) (joins s73 c8-29 c7-29) (= (moves s73) 1)
    (joins s74 c8-29 c9-29) (joins s74 c9-29 c8-29) (= (moves s74) 1)
    (joins s75 c9-29 c18-29) (joins s75 c18-29 c9-29) (= (moves s75) 9)
    (joins s76 c18-29 c21-29) (joins s76 c21-29 c18-29) (= (moves s76) 3)
  )
  (:goal (and
    (visited c26-1)
    (visited c21-3)
    (visited c13-4)
    (visited c14-4)
    (visited c21-5)
    (visited c19-8)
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
    (visited c7-29)
    (visited c8-29)
    (swept s15)
    (swept s18)
    (swept s50)
  ))
  (:metric minimize (total-cost)))
