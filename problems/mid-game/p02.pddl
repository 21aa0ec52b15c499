; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %      %%..........%%......%
; % %%%% %%.%%%%%%%%.%%.%%%%o%
; % %%%% %%.%%%%%%%%.%%.%%%%.%
; %      ....................%
; %%% %% %%%%%.%%.%%%%%.%%.%%%
; %%% %% %%%%%.%%.%%%%%.%%.%%%
; %%% %% %%%%%.%%.%%%%%.%%.%%%
; T   %%    ...%%.......%%   T
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%%                      %%%
; %%% %%%%% %%%--%%% %%%%% %%%
; %%% %%%%% %NNNNNN% %%%%% %%%
; %%% %%    %NNNNNN%    %% %%%
; %%% %% %% %NNNNNN% %% %% %%%
; %%% %% %% %%%%%%%% %% %% %%%
; T      %%          %%      T
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%% %%%%%%%% %% %%%%%%%% %%%
; %%%          %%          %%%
; %%% %%%%% %%%%%%%% %%%%% %%%
; %%% %%%%% %%%%%%%%P%%%%% %%%
; %                     ..   %
; % %%%% %%%%% %% %%%%% %%%% %
; % %%%% %%%%% %% %%%%% %%%% %
; % %%%% %%    %%    %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; %                  ..      %
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c9-3 c18-3 c21-3 c3-4 c6-4 c7-4 c8-4 c9-4 c10-4 c11-4 c12-4 c13-4
    c14-4 c15-4 c16-4 c17-4 c18-4 c19-4 c20-4 c21-4 c22-4 c23-4 c24-4 c25-4
    c12-5 c15-5 c21-5 c24-5 c24-7 c3-8 c9-8 c10-8 c17-8 c18-8 c19-8 c24-8
    c3-11 c9-11 c18-11 c24-11 c9-14 c18-14 c3-17 c12-17 c15-17 c24-17 c3-20 c9-20
    c18-20 c24-20 c18-22 c3-23 c6-23 c9-23 c12-23 c15-23 c18-23 c21-23 c22-23 c23-23
    c24-23 c6-29 c9-29 c18-29 c19-29 c20-29 c21-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83 s84 s85 s86 s87 s88
    - segment)
  (:init
    (at c18-22)
    (= (total-cost) 0)
    (joins s0 c3-4 c6-4) (joins s0 c6-4 c3-4) (= (moves s0) 13)
    (joins s1 c3-4 c3-8) (joins s1 c3-8 c3-4) (= (moves s1) 4)
    (joins s2 c3-4 c6-4) (joins s2 c6-4 c3-4) (= (moves s2) 3)
    (joins s3 c6-4 c9-8) (joins s3 c9-8 c6-4) (= (moves s3) 7)
    (joins s4 c6-4 c7-4) (joins s4 c7-4 c6-4) (= (moves s4) 1)
    (joins s5 c7-4 c8-4) (joins s5 c8-4 c7-4) (= (moves s5) 1)
    (joins s6 c8-4 c9-4) (joins s6 c9-4 c8-4) (= (moves s6) 1)
    (joins s7 c9-4 c9-3) (joins s7 c9-3 c9-4) (= (moves s7) 1)
    (joins s8 c9-3 c18-3) (joins s8 c18-3 c9-3) (= (moves s8) 13)
    (joins s9 c18-3 c18-4) (joins s9 c18-4 c18-3) (= (moves s9) 1)
    (joins s10 c9-4 c10-4) (joins s10 c10-4 c9-4) (= (moves s10) 1)
    (joins s11 c10-4 c11-4) (joins s11 c11-4 c10-4) (= (moves s11) 1)
    (joins s12 c11-4 c12-4) (joins s12 c12-4 c11-4) (= (moves s12) 1)
    (joins s13 c12-4 c12-5) (joins s13 c12-5 c12-4) (= (moves s13) 1)
    (joins s14 c12-5 c10-8) (joins s14 c10-8 c12-5) (= (moves s14) 5)
    (joins s15 c10-8 c9-8) (joins s15 c9-8 c10-8) (= (moves s15) 1)
    (joins s16 c12-4 c13-4) (joins s16 c13-4 c12-4) (= (moves s16) 1)
    (joins s17 c13-4 c14-4) (joins s17 c14-4 c13-4) (= (moves s17) 1)
    (joins s18 c14-4 c15-4) (joins s18 c15-4 c14-4) (= (moves s18) 1)
    (joins s19 c15-4 c15-5) (joins s19 c15-5 c15-4) (= (moves s19) 1)
    (joins s20 c15-5 c17-8) (joins s20 c17-8 c15-5) (= (moves s20) 5)
    (joins s21 c17-8 c18-8) (joins s21 c18-8 c17-8) (= (moves s21) 1)
    (joins s22 c15-4 c16-4) (joins s22 c16-4 c15-4) (= (moves s22) 1)
    (joins s23 c16-4 c17-4) (joins s23 c17-4 c16-4) (= (moves s23) 1)
    (joins s24 c17-4 c18-4) (joins s24 c18-4 c17-4) (= (moves s24) 1)
    (joins s25 c18-4 c19-4) (joins s25 c19-4 c18-4) (= (moves s25) 1)
    (joins s26 c19-4 c20-4) (joins s26 c20-4 c19-4) (= (moves s26) 1)
    (joins s27 c20-4 c21-4) (joins s27 c21-4 c20-4) (= (moves s27) 1)
    (joins s28 c21-4 c21-3) (joins s28 c21-3 c21-4) (= (moves s28) 1)
    (joins s29 c21-3 c25-4) (joins s29 c25-4 c21-3) (= (moves s29) 11)
    (joins s30 c25-4 c24-4) (joins s30 c24-4 c25-4) (= (moves s30) 1)
    (joins s31 c21-4 c21-5) (joins s31 c21-5 c21-4) (= (moves s31) 1)
    (joins s32 c21-5 c19-8) (joins s32 c19-8 c21-5) (= (moves s32) 5)
    (joins s33 c19-8 c18-8) (joins s33 c18-8 c19-8) (= (moves s33) 1)
    (joins s34 c21-4 c22-4) (joins s34 c22-4 c21-4) (= (moves s34) 1)
    (joins s35 c22-4 c23-4) (joins s35 c23-4 c22-4) (= (moves s35) 1)
    (joins s36 c23-4 c24-4) (joins s36 c24-4 c23-4) (= (moves s36) 1)
    (joins s37 c24-4 c24-5) (joins s37 c24-5 c24-4) (= (moves s37) 1)
    (joins s38 c24-5 c24-7) (joins s38 c24-7 c24-5) (= (moves s38) 2)
    (joins s39 c24-7 c24-8) (joins s39 c24-8 c24-7) (= (moves s39) 1)
    (joins s40 c3-8 c24-8) (joins s40 c24-8 c3-8) (= (moves s40) 7)
    (joins s41 c3-8 c3-11) (joins s41 c3-11 c3-8) (= (moves s41) 3)
    (joins s42 c9-8 c9-11) (joins s42 c9-11 c9-8) (= (moves s42) 3)
    (joins s43 c18-8 c18-11) (joins s43 c18-11 c18-8) (= (moves s43) 3)
    (joins s44 c24-8 c24-11) (joins s44 c24-11 c24-8) (= (moves s44) 3)
    (joins s45 c3-11 c3-17) (joins s45 c3-17 c3-11) (= (moves s45) 6)
    (joins s46 c3-11 c9-11) (joins s46 c9-11 c3-11) (= (moves s46) 6)
    (joins s47 c9-11 c9-14) (joins s47 c9-14 c9-11) (= (moves s47) 3)
    (joins s48 c9-11 c18-11) (joins s48 c18-11 c9-11) (= (moves s48) 9)
    (joins s49 c18-11 c18-14) (joins s49 c18-14 c18-11) (= (moves s49) 3)
    (joins s50 c18-11 c24-11) (joins s50 c24-11 c18-11) (= (moves s50) 6)
    (joins s51 c24-11 c24-17) (joins s51 c24-17 c24-11) (= (moves s51) 6)
    (joins s52 c9-14 c3-17) (joins s52 c3-17 c9-14) (= (moves s52) 9)
    (joins s53 c9-14 c12-17) (joins s53 c12-17 c9-14) (= (moves s53) 6)
    (joins s54 c18-14 c15-17) (joins s54 c15-17 c18-14) (= (moves s54) 6)
    (joins s55 c18-14 c24-17) (joins s55 c24-17 c18-14) (= (moves s55) 9)
    (joins s56 c3-17 c24-17) (joins s56 c24-17 c3-17) (= (moves s56) 7)
    (joins s57 c3-17 c3-20) (joins s57 c3-20 c3-17) (= (moves s57) 3)
    (joins s58 c12-17 c9-20) (joins s58 c9-20 c12-17) (= (moves s58) 6)
    (joins s59 c12-17 c15-17) (joins s59 c15-17 c12-17) (= (moves s59) 3)
    (joins s60 c15-17 c18-20) (joins s60 c18-20 c15-17) (= (moves s60) 6)
    (joins s61 c24-17 c24-20) (joins s61 c24-20 c24-17) (= (moves s61) 3)
    (joins s62 c3-20 c3-23) (joins s62 c3-23 c3-20) (= (moves s62) 3)
    (joins s63 c3-20 c9-20) (joins s63 c9-20 c3-20) (= (moves s63) 6)
    (joins s64 c9-20 c9-23) (joins s64 c9-23 c9-20) (= (moves s64) 3)
    (joins s65 c18-20 c18-22) (joins s65 c18-22 c18-20) (= (moves s65) 2)
    (joins s66 c18-22 c18-23) (joins s66 c18-23 c18-22) (= (moves s66) 1)
    (joins s67 c18-20 c24-20) (joins s67 c24-20 c18-20) (= (moves s67) 6)
    (joins s68 c24-20 c24-23) (joins s68 c24-23 c24-20) (= (moves s68) 3)
    (joins s69 c3-23 c6-29) (joins s69 c6-29 c3-23) (= (moves s69) 13)
    (joins s70 c3-23 c6-23) (joins s70 c6-23 c3-23) (= (moves s70) 3)
    (joins s71 c6-23 c6-29) (joins s71 c6-29 c6-23) (= (moves s71) 6)
    (joins s72 c6-23 c9-23) (joins s72 c9-23 c6-23) (= (moves s72) 3)
    (joins s73 c9-23 c12-23) (joins s73 c12-23 c9-23) (= (moves s73) 3)
    (joins s74 c12-23 c9-29) (joins s74 c9-29 c12-23) (= (moves s74) 9)
    (joins s75 c12-23 c15-23) (joins s75 c15-23 c12-23) (= (moves s75) 3)
    (joins s76 c15-23 c18-29) (joins s76 c18-29 c15-23) (= (moves s76) 9)
    (joins s77 c15-23 c18-23) (joins s77 c18-23 c15-23) (= (moves s77) 3)
    (joins s78 c18-23 c21-23) (joins s78 c21-23 c18-23) (= (moves s78) 3)
    (joins s79 c21-23 c21-29) (joins s79 c21-29 c21-23) (= (moves s79) 6)
    (joins s80 c21-23 c22-23) (joins s80 c22-23 c21-23) (= (moves s80) 1)
    (joins s81 c22-23 c23-23) (joins s81 c23-23 c22-23) (= (moves s81) 1)
    (joins s82 c23-23 c24-23) (joins s82 c24-23 c23-23) (= (moves s82) 1)
    (joins s83 c24-23 c21-29) (joins s83 c21-29 c24-23) (= (moves s83) 13)
    (joins s84 c6-29 c9-29) (joins s84 c9-29 c6-29) (= (moves s84) 3)
    (joins s85 c9-29 c18-29) (joins s85 c18-29 c9-29) (= (moves s85) 9)
    (joins s86 c18-29 c19-29) (joins s86 c19-29 c18-29) (= (moves s86) 1)
    (joins s87 c19-29 c20-29) (joins s87 c20-29 c19-29) (= (moves s87) 1)
    (joins s88 c20-29 c21-29) (joins s88 c21-29 c20-29) (= (moves s88) 1)
  )
  (:goal (and
    (visited c9-3)
    (visited c18-3)
    (visited c21-3)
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
    (visited c12-5)
    (visited c15-5)
    (visited c21-5)
    (visited c24-5)
    (visited c24-7)
    (visited c10-8)
    (visited c17-8)
    (visited c18-8)
    (visited c19-8)
    (visited c22-23)
    (visited c23-23)
    (visited c19-29)
    (visited c20-29)
    (swept s8)
    (swept s14)
    (swept s20)
    (swept s29)
    (swept s32)
    (swept s38)
  ))
  (:metric minimize (total-cost)))
