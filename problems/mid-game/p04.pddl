; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; T      %%..........%%      T
; %%%%%% %%.%%%%%%%%.%% %%%%%%
; %%%%%% %%.%%%%%%%%.%% %%%%%%
; %      P     %%            %
; %.%%%%%%% %% %% %% %%%%%%% %
; %.%%%%%%% %%g%% %% %%%%%%% %
; %.%%      %% %% %%      %% %
; %.%% %%%% %%    %% %%%% %% %
; %.%% %%%% %%%%%%%% %%%% %% %
; %...   %% %%%%%%%% %%      %
; %%%%%% %%    g     %% %%%%%%
; %%%%%% %% %%%--%%% %% %%%%%%
; %      %% %NNNNNN% %%      %
; % %%%%.%% %NNNNNN% %%.%%%% %
; % %%%%.   %NNNNNN%   .%%%% %
; %   %%.%% %%%%%%%% %%.%%   %
; %%% %%.%%          %%.%% %%%
; %%% %%.%%%% %%%% %%%%.%% %%%
; %%% %%.%%%% %%%% %%%%.%% %%%
; %%% ........%%%%         %%%
; %%% %%%%%%%.%%%%.%%%%%%%.%%%
; %%% %%%%%%%.%%%%.%%%%%%%.%%%
; T   ...%%       ...%%....  T
; %%% %%.%% %%%%%%%%.%%.%%.%%%
; %%% %%.%% %%%%%%%%.%%.%%.%%%
; % g %%...    %%.......%%..o%
; % %%%%.%%%%% %%.%%%%%.%%%%.%
; % %%%%.%%%%% %%.%%%%%.%%%%.%
; %            ..............%
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-2)
  (:domain pacman-corridors)
  (:objects
    c9-3 c18-3 c6-4 c7-4 c9-4 c18-4 c21-4 c1-5 c9-7 c18-7 c3-10 c4-10
    c23-10 c9-11 c18-11 c6-13 c21-13 c6-14 c21-14 c6-15 c9-15 c18-15 c21-15 c6-16
    c21-16 c11-17 c16-17 c6-19 c21-19 c3-20 c4-20 c5-20 c6-20 c7-20 c10-20 c11-20
    c16-20 c21-20 c24-20 c11-21 c16-21 c24-21 c11-22 c16-22 c24-22 c3-23 c4-23 c11-23
    c16-23 c17-23 c23-23 c24-23 c24-24 c6-25 c18-25 c21-25 c6-26 c7-26 c8-26 c9-26
    c17-26 c18-26 c19-26 c20-26 c21-26 c6-27 c21-27 c6-28 c15-28 c21-28 c6-29 c12-29
    c13-29 c14-29 c15-29 c16-29 c20-29 c21-29 c22-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83 s84 s85 s86 s87 s88 s89 s90 s91 s92 s93 s94 s95
    s96 s97 s98
    - segment)
  (:init
    (at c7-4)
    (= (total-cost) 0)
    (joins s0 c6-4 c21-4) (joins s0 c21-4 c6-4) (= (moves s0) 19)
    (joins s1 c6-4 c1-5) (joins s1 c1-5 c6-4) (= (moves s1) 6)
    (joins s2 c1-5 c3-10) (joins s2 c3-10 c1-5) (= (moves s2) 7)
    (joins s3 c3-10 c4-10) (joins s3 c4-10 c3-10) (= (moves s3) 1)
    (joins s4 c6-4 c7-4) (joins s4 c7-4 c6-4) (= (moves s4) 1)
    (joins s5 c7-4 c9-4) (joins s5 c9-4 c7-4) (= (moves s5) 2)
    (joins s6 c9-4 c9-3) (joins s6 c9-3 c9-4) (= (moves s6) 1)
    (joins s7 c9-3 c18-3) (joins s7 c18-3 c9-3) (= (moves s7) 13)
    (joins s8 c18-3 c18-4) (joins s8 c18-4 c18-3) (= (moves s8) 1)
    (joins s9 c9-4 c9-7) (joins s9 c9-7 c9-4) (= (moves s9) 3)
    (joins s10 c9-4 c18-4) (joins s10 c18-4 c9-4) (= (moves s10) 17)
    (joins s11 c18-4 c18-7) (joins s11 c18-7 c18-4) (= (moves s11) 3)
    (joins s12 c18-4 c21-4) (joins s12 c21-4 c18-4) (= (moves s12) 3)
    (joins s13 c21-4 c23-10) (joins s13 c23-10 c21-4) (= (moves s13) 14)
    (joins s14 c9-7 c4-10) (joins s14 c4-10 c9-7) (= (moves s14) 8)
    (joins s15 c9-7 c9-11) (joins s15 c9-11 c9-7) (= (moves s15) 4)
    (joins s16 c18-7 c18-11) (joins s16 c18-11 c18-7) (= (moves s16) 4)
    (joins s17 c18-7 c23-10) (joins s17 c23-10 c18-7) (= (moves s17) 8)
    (joins s18 c4-10 c6-13) (joins s18 c6-13 c4-10) (= (moves s18) 5)
    (joins s19 c23-10 c21-13) (joins s19 c21-13 c23-10) (= (moves s19) 5)
    (joins s20 c9-11 c9-15) (joins s20 c9-15 c9-11) (= (moves s20) 4)
    (joins s21 c9-11 c18-11) (joins s21 c18-11 c9-11) (= (moves s21) 9)
    (joins s22 c18-11 c18-15) (joins s22 c18-15 c18-11) (= (moves s22) 4)
    (joins s23 c6-13 c3-20) (joins s23 c3-20 c6-13) (= (moves s23) 14)
    (joins s24 c6-13 c6-14) (joins s24 c6-14 c6-13) (= (moves s24) 1)
    (joins s25 c6-14 c6-15) (joins s25 c6-15 c6-14) (= (moves s25) 1)
    (joins s26 c21-13 c21-14) (joins s26 c21-14 c21-13) (= (moves s26) 1)
    (joins s27 c21-14 c21-15) (joins s27 c21-15 c21-14) (= (moves s27) 1)
    (joins s28 c21-13 c24-20) (joins s28 c24-20 c21-13) (= (moves s28) 14)
    (joins s29 c6-15 c6-16) (joins s29 c6-16 c6-15) (= (moves s29) 1)
    (joins s30 c6-16 c6-19) (joins s30 c6-19 c6-16) (= (moves s30) 3)
    (joins s31 c6-19 c6-20) (joins s31 c6-20 c6-19) (= (moves s31) 1)
    (joins s32 c6-15 c9-15) (joins s32 c9-15 c6-15) (= (moves s32) 3)
    (joins s33 c9-15 c11-17) (joins s33 c11-17 c9-15) (= (moves s33) 4)
    (joins s34 c18-15 c16-17) (joins s34 c16-17 c18-15) (= (moves s34) 4)
    (joins s35 c18-15 c21-15) (joins s35 c21-15 c18-15) (= (moves s35) 3)
    (joins s36 c21-15 c21-16) (joins s36 c21-16 c21-15) (= (moves s36) 1)
    (joins s37 c21-16 c21-19) (joins s37 c21-19 c21-16) (= (moves s37) 3)
    (joins s38 c21-19 c21-20) (joins s38 c21-20 c21-19) (= (moves s38) 1)
    (joins s39 c11-17 c11-20) (joins s39 c11-20 c11-17) (= (moves s39) 3)
    (joins s40 c11-17 c16-17) (joins s40 c16-17 c11-17) (= (moves s40) 5)
    (joins s41 c16-17 c16-20) (joins s41 c16-20 c16-17) (= (moves s41) 3)
    (joins s42 c3-20 c3-23) (joins s42 c3-23 c3-20) (= (moves s42) 3)
    (joins s43 c3-20 c4-20) (joins s43 c4-20 c3-20) (= (moves s43) 1)
    (joins s44 c4-20 c5-20) (joins s44 c5-20 c4-20) (= (moves s44) 1)
    (joins s45 c5-20 c6-20) (joins s45 c6-20 c5-20) (= (moves s45) 1)
    (joins s46 c6-20 c7-20) (joins s46 c7-20 c6-20) (= (moves s46) 1)
    (joins s47 c7-20 c10-20) (joins s47 c10-20 c7-20) (= (moves s47) 3)
    (joins s48 c10-20 c11-20) (joins s48 c11-20 c10-20) (= (moves s48) 1)
    (joins s49 c11-20 c11-21) (joins s49 c11-21 c11-20) (= (moves s49) 1)
    (joins s50 c11-21 c11-22) (joins s50 c11-22 c11-21) (= (moves s50) 1)
    (joins s51 c11-22 c11-23) (joins s51 c11-23 c11-22) (= (moves s51) 1)
    (joins s52 c16-20 c16-21) (joins s52 c16-21 c16-20) (= (moves s52) 1)
    (joins s53 c16-21 c16-22) (joins s53 c16-22 c16-21) (= (moves s53) 1)
    (joins s54 c16-22 c16-23) (joins s54 c16-23 c16-22) (= (moves s54) 1)
    (joins s55 c16-20 c21-20) (joins s55 c21-20 c16-20) (= (moves s55) 5)
    (joins s56 c21-20 c24-20) (joins s56 c24-20 c21-20) (= (moves s56) 3)
    (joins s57 c24-20 c24-21) (joins s57 c24-21 c24-20) (= (moves s57) 1)
    (joins s58 c24-21 c24-22) (joins s58 c24-22 c24-21) (= (moves s58) 1)
    (joins s59 c24-22 c24-23) (joins s59 c24-23 c24-22) (= (moves s59) 1)
    (joins s60 c3-23 c24-23) (joins s60 c24-23 c3-23) (= (moves s60) 7)
    (joins s61 c3-23 c6-29) (joins s61 c6-29 c3-23) (= (moves s61) 13)
    (joins s62 c3-23 c4-23) (joins s62 c4-23 c3-23) (= (moves s62) 1)
    (joins s63 c4-23 c6-25) (joins s63 c6-25 c4-23) (= (moves s63) 4)
    (joins s64 c6-25 c6-26) (joins s64 c6-26 c6-25) (= (moves s64) 1)
    (joins s65 c11-23 c9-26) (joins s65 c9-26 c11-23) (= (moves s65) 5)
    (joins s66 c11-23 c16-23) (joins s66 c16-23 c11-23) (= (moves s66) 5)
    (joins s67 c16-23 c17-23) (joins s67 c17-23 c16-23) (= (moves s67) 1)
    (joins s68 c17-23 c18-25) (joins s68 c18-25 c17-23) (= (moves s68) 3)
    (joins s69 c18-25 c18-26) (joins s69 c18-26 c18-25) (= (moves s69) 1)
    (joins s70 c24-23 c23-23) (joins s70 c23-23 c24-23) (= (moves s70) 1)
    (joins s71 c23-23 c21-25) (joins s71 c21-25 c23-23) (= (moves s71) 4)
    (joins s72 c21-25 c21-26) (joins s72 c21-26 c21-25) (= (moves s72) 1)
    (joins s73 c24-23 c24-24) (joins s73 c24-24 c24-23) (= (moves s73) 1)
    (joins s74 c24-24 c22-29) (joins s74 c22-29 c24-24) (= (moves s74) 11)
    (joins s75 c22-29 c21-29) (joins s75 c21-29 c22-29) (= (moves s75) 1)
    (joins s76 c6-26 c6-27) (joins s76 c6-27 c6-26) (= (moves s76) 1)
    (joins s77 c6-27 c6-28) (joins s77 c6-28 c6-27) (= (moves s77) 1)
    (joins s78 c6-28 c6-29) (joins s78 c6-29 c6-28) (= (moves s78) 1)
    (joins s79 c6-26 c7-26) (joins s79 c7-26 c6-26) (= (moves s79) 1)
    (joins s80 c7-26 c8-26) (joins s80 c8-26 c7-26) (= (moves s80) 1)
    (joins s81 c8-26 c9-26) (joins s81 c9-26 c8-26) (= (moves s81) 1)
    (joins s82 c9-26 c12-29) (joins s82 c12-29 c9-26) (= (moves s82) 6)
    (joins s83 c18-26 c17-26) (joins s83 c17-26 c18-26) (= (moves s83) 1)
    (joins s84 c17-26 c15-28) (joins s84 c15-28 c17-26) (= (moves s84) 4)
    (joins s85 c15-28 c15-29) (joins s85 c15-29 c15-28) (= (moves s85) 1)
    (joins s86 c18-26 c19-26) (joins s86 c19-26 c18-26) (= (moves s86) 1)
    (joins s87 c19-26 c20-26) (joins s87 c20-26 c19-26) (= (moves s87) 1)
    (joins s88 c20-26 c21-26) (joins s88 c21-26 c20-26) (= (moves s88) 1)
    (joins s89 c21-26 c21-27) (joins s89 c21-27 c21-26) (= (moves s89) 1)
    (joins s90 c21-27 c21-28) (joins s90 c21-28 c21-27) (= (moves s90) 1)
    (joins s91 c21-28 c21-29) (joins s91 c21-29 c21-28) (= (moves s91) 1)
    (joins s92 c6-29 c12-29) (joins s92 c12-29 c6-29) (= (moves s92) 6)
    (joins s93 c12-29 c13-29) (joins s93 c13-29 c12-29) (= (moves s93) 1)
    (joins s94 c13-29 c14-29) (joins s94 c14-29 c13-29) (= (moves s94) 1)
    (joins s95 c14-29 c15-29) (joins s95 c15-29 c14-29) (= (moves s95) 1)
    (joins s96 c15-29 c16-29) (joins s96 c16-29 c15-29) (= (moves s96) 1)
    (joins s97 c16-29 c20-29) (joins s97 c20-29 c16-29) (= (moves s97) 4)
    (joins s98 c20-29 c21-29) (joins s98 c21-29 c20-29) (= (moves s98) 1)
  )
  (:goal (and
    (visited c9-3)
    (visited c18-3)
    (visited c1-5)
    (visited c3-10)
    (visited c6-14)
    (visited c21-14)
    (visited c6-15)
    (visited c21-15)
    (visited c6-16)
    (visited c21-16)
    (visited c6-19)
    (visited c21-19)
    (visited c4-20)
    (visited c5-20)
    (visited c6-20)
    (visited c7-20)
    (visited c10-20)
    (visited c11-20)
    (visited c11-21)
    (visited c16-21)
    (visited c24-21)
    (visited c11-22)
    (visited c16-22)
    (visited c24-22)
    (visited c4-23)
    (visited c16-23)
    (visited c17-23)
    (visited c23-23)
    (visited c24-23)
    (visited c24-24)
    (visited c6-25)
    (visited c18-25)
    (visited c21-25)
    (visited c6-26)
    (visited c7-26)
    (visited c8-26)
    (visited c17-26)
    (visited c18-26)
    (visited c19-26)
    (visited c20-26)
    (visited c21-26)
    (visited c6-27)
    (visited c21-27)
    (visited c6-28)
    (visited c15-28)
    (visited c21-28)
    (visited c13-29)
    (visited c14-29)
    (visited c15-29)
    (visited c16-29)
    (visited c20-29)
    (visited c21-29)
    (visited c22-29)
    (swept s2)
    (swept s7)
    (swept s30)
    (swept s37)
    (swept s47)
    (swept s63)
    (swept s68)
    (swept s71)
    (swept s74)
    (swept s84)
    (swept s97)
  ))
  (:metric minimize (total-cost)))
