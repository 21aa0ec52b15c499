; x counts columns and y rows, from 0 at the top left. P is Pac-Man, G a ghost, g a frightened one.
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
; %      %%          %%      %
; % %%%% %% %%%%%%%% %% %%%% %
; % %%%% %% %%%%%%%% %% %%%% %
; %                     ..   %
; %%% %% %%%%% %% %%%%% %% %%%
; %%% %% %%%%% %% %%%%% %% %%%
; %%% %% %%%%% %% %%%%% %% %%%
; T   %%       %%       %%   T
; %%% %%%%% %%%%%%%% %%%%%.%%%
; %%% %%%%% %%%%%%%% %%%%%.%%%
; %%%                     .%%%
; %%%.%%%%% %%%--%%% %%%%%.%%%
; %%%.%%%%% %NNNNNN% %%%%%.%%%
; %%%.%%    %NNNNNN%    %%.%%%
; %%%.%% %% %NNNNNN% %% %%.%%%
; %%%.%% %%G%%%%%%%% %% %%.%%%
; T      %%          %%   .  T
; %%% %%%%%%%% %% %%%%%%%%.%%%
; %%% %%%%%%%% %% %%%%%%%%.%%%
; %%%          %%   .......%%%
; %%%.%%%%% %%%%%%%%.%%%%%.%%%
; %%%.%%%%% %%%%%%%%.%%%%%.%%%
; %.....                     %
; %.%%%% %%%%% %% %%%%%.%%%% %
; %.%%%% %%%%% %% %%%%%.%%%% %
; %.%%%% %%    %%    %%.%%%% %
; % %%%% %%P%%%%%%%% %%.%%%% %
; % %%%% %% %%%%%%%% %%.%%%%.%
; %                  ........%
; %%%%%%%%%%%%%%%%%%%%%%%%%%%%
(define (problem maze-ms-pacman-1)
  (:domain pacman-corridors)
  (:objects
    c3-4 c6-4 c9-4 c12-4 c15-4 c18-4 c21-4 c22-4 c23-4 c24-4 c3-8 c9-8
    c18-8 c24-8 c24-9 c24-10 c3-11 c9-11 c18-11 c24-11 c3-12 c24-12 c9-14 c18-14
    c3-16 c24-16 c3-17 c12-17 c15-17 c24-17 c24-18 c24-19 c3-20 c9-20 c18-20 c19-20
    c23-20 c24-20 c3-21 c18-21 c24-21 c3-22 c18-22 c24-22 c2-23 c3-23 c4-23 c5-23
    c6-23 c9-23 c12-23 c15-23 c18-23 c21-23 c24-23 c21-24 c1-26 c9-27 c21-28 c26-28
    c6-29 c9-29 c18-29 c19-29 c20-29 c21-29 c22-29
    - place
    s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15
    s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 s30 s31
    s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47
    s48 s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63
    s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75 s76 s77 s78 s79
    s80 s81 s82 s83 s84 s85 s86 s87 s88
    - segment)
  (:init
    (at c9-27)
    (= (total-cost) 0)
    (joins s0 c3-4 c6-4) (joins s0 c6-4 c3-4) (= (moves s0) 13)
    (joins s1 c3-4 c3-8) (joins s1 c3-8 c3-4) (= (moves s1) 4)
    (joins s2 c3-4 c6-4) (joins s2 c6-4 c3-4) (= (moves s2) 3)
    (joins s3 c6-4 c9-8) (joins s3 c9-8 c6-4) (= (moves s3) 7)
    (joins s4 c6-4 c9-4) (joins s4 c9-4 c6-4) (= (moves s4) 3)
    (joins s5 c9-4 c18-4) (joins s5 c18-4 c9-4) (= (moves s5) 15)
    (joins s6 c9-4 c12-4) (joins s6 c12-4 c9-4) (= (moves s6) 3)
    (joins s7 c12-4 c9-8) (joins s7 c9-8 c12-4) (= (moves s7) 7)
    (joins s8 c12-4 c15-4) (joins s8 c15-4 c12-4) (= (moves s8) 3)
    (joins s9 c15-4 c18-8) (joins s9 c18-8 c15-4) (= (moves s9) 7)
    (joins s10 c15-4 c18-4) (joins s10 c18-4 c15-4) (= (moves s10) 3)
    (joins s11 c18-4 c21-4) (joins s11 c21-4 c18-4) (= (moves s11) 3)
    (joins s12 c21-4 c24-4) (joins s12 c24-4 c21-4) (= (moves s12) 13)
    (joins s13 c21-4 c18-8) (joins s13 c18-8 c21-4) (= (moves s13) 7)
    (joins s14 c21-4 c22-4) (joins s14 c22-4 c21-4) (= (moves s14) 1)
    (joins s15 c22-4 c23-4) (joins s15 c23-4 c22-4) (= (moves s15) 1)
    (joins s16 c23-4 c24-4) (joins s16 c24-4 c23-4) (= (moves s16) 1)
    (joins s17 c24-4 c24-8) (joins s17 c24-8 c24-4) (= (moves s17) 4)
    (joins s18 c3-8 c24-8) (joins s18 c24-8 c3-8) (= (moves s18) 7)
    (joins s19 c3-8 c3-11) (joins s19 c3-11 c3-8) (= (moves s19) 3)
    (joins s20 c9-8 c9-11) (joins s20 c9-11 c9-8) (= (moves s20) 3)
    (joins s21 c18-8 c18-11) (joins s21 c18-11 c18-8) (= (moves s21) 3)
    (joins s22 c24-8 c24-9) (joins s22 c24-9 c24-8) (= (moves s22) 1)
    (joins s23 c24-9 c24-10) (joins s23 c24-10 c24-9) (= (moves s23) 1)
    (joins s24 c24-10 c24-11) (joins s24 c24-11 c24-10) (= (moves s24) 1)
    (joins s25 c3-11 c3-12) (joins s25 c3-12 c3-11) (= (moves s25) 1)
    (joins s26 c3-12 c3-16) (joins s26 c3-16 c3-12) (= (moves s26) 4)
    (joins s27 c3-16 c3-17) (joins s27 c3-17 c3-16) (= (moves s27) 1)
    (joins s28 c3-11 c9-11) (joins s28 c9-11 c3-11) (= (moves s28) 6)
    (joins s29 c9-11 c9-14) (joins s29 c9-14 c9-11) (= (moves s29) 3)
    (joins s30 c9-11 c18-11) (joins s30 c18-11 c9-11) (= (moves s30) 9)
    (joins s31 c18-11 c18-14) (joins s31 c18-14 c18-11) (= (moves s31) 3)
    (joins s32 c18-11 c24-11) (joins s32 c24-11 c18-11) (= (moves s32) 6)
    (joins s33 c24-11 c24-12) (joins s33 c24-12 c24-11) (= (moves s33) 1)
    (joins s34 c24-12 c24-16) (joins s34 c24-16 c24-12) (= (moves s34) 4)
    (joins s35 c24-16 c24-17) (joins s35 c24-17 c24-16) (= (moves s35) 1)
    (joins s36 c9-14 c3-17) (joins s36 c3-17 c9-14) (= (moves s36) 9)
    (joins s37 c9-14 c12-17) (joins s37 c12-17 c9-14) (= (moves s37) 6)
    (joins s38 c18-14 c15-17) (joins s38 c15-17 c18-14) (= (moves s38) 6)
    (joins s39 c18-14 c24-17) (joins s39 c24-17 c18-14) (= (moves s39) 9)
    (joins s40 c3-17 c24-17) (joins s40 c24-17 c3-17) (= (moves s40) 7)
    (joins s41 c3-17 c3-20) (joins s41 c3-20 c3-17) (= (moves s41) 3)
    (joins s42 c12-17 c9-20) (joins s42 c9-20 c12-17) (= (moves s42) 6)
    (joins s43 c12-17 c15-17) (joins s43 c15-17 c12-17) (= (moves s43) 3)
    (joins s44 c15-17 c18-20) (joins s44 c18-20 c15-17) (= (moves s44) 6)
    (joins s45 c24-17 c24-18) (joins s45 c24-18 c24-17) (= (moves s45) 1)
    (joins s46 c24-18 c24-19) (joins s46 c24-19 c24-18) (= (moves s46) 1)
    (joins s47 c24-19 c24-20) (joins s47 c24-20 c24-19) (= (moves s47) 1)
    (joins s48 c3-20 c3-21) (joins s48 c3-21 c3-20) (= (moves s48) 1)
    (joins s49 c3-21 c3-22) (joins s49 c3-22 c3-21) (= (moves s49) 1)
    (joins s50 c3-22 c3-23) (joins s50 c3-23 c3-22) (= (moves s50) 1)
    (joins s51 c3-20 c9-20) (joins s51 c9-20 c3-20) (= (moves s51) 6)
    (joins s52 c9-20 c9-23) (joins s52 c9-23 c9-20) (= (moves s52) 3)
    (joins s53 c18-20 c18-21) (joins s53 c18-21 c18-20) (= (moves s53) 1)
    (joins s54 c18-21 c18-22) (joins s54 c18-22 c18-21) (= (moves s54) 1)
    (joins s55 c18-22 c18-23) (joins s55 c18-23 c18-22) (= (moves s55) 1)
    (joins s56 c18-20 c19-20) (joins s56 c19-20 c18-20) (= (moves s56) 1)
    (joins s57 c19-20 c23-20) (joins s57 c23-20 c19-20) (= (moves s57) 4)
    (joins s58 c23-20 c24-20) (joins s58 c24-20 c23-20) (= (moves s58) 1)
    (joins s59 c24-20 c24-21) (joins s59 c24-21 c24-20) (= (moves s59) 1)
    (joins s60 c24-21 c24-22) (joins s60 c24-22 c24-21) (= (moves s60) 1)
    (joins s61 c24-22 c24-23) (joins s61 c24-23 c24-22) (= (moves s61) 1)
    (joins s62 c3-23 c2-23) (joins s62 c2-23 c3-23) (= (moves s62) 1)
    (joins s63 c2-23 c1-26) (joins s63 c1-26 c2-23) (= (moves s63) 4)
    (joins s64 c1-26 c6-29) (joins s64 c6-29 c1-26) (= (moves s64) 8)
    (joins s65 c3-23 c4-23) (joins s65 c4-23 c3-23) (= (moves s65) 1)
    (joins s66 c4-23 c5-23) (joins s66 c5-23 c4-23) (= (moves s66) 1)
    (joins s67 c5-23 c6-23) (joins s67 c6-23 c5-23) (= (moves s67) 1)
    (joins s68 c6-23 c6-29) (joins s68 c6-29 c6-23) (= (moves s68) 6)
    (joins s69 c6-23 c9-23) (joins s69 c9-23 c6-23) (= (moves s69) 3)
    (joins s70 c9-23 c12-23) (joins s70 c12-23 c9-23) (= (moves s70) 3)
    (joins s71 c12-23 c9-27) (joins s71 c9-27 c12-23) (= (moves s71) 7)
    (joins s72 c9-27 c9-29) (joins s72 c9-29 c9-27) (= (moves s72) 2)
    (joins s73 c12-23 c15-23) (joins s73 c15-23 c12-23) (= (moves s73) 3)
    (joins s74 c15-23 c18-29) (joins s74 c18-29 c15-23) (= (moves s74) 9)
    (joins s75 c15-23 c18-23) (joins s75 c18-23 c15-23) (= (moves s75) 3)
    (joins s76 c18-23 c21-23) (joins s76 c21-23 c18-23) (= (moves s76) 3)
    (joins s77 c21-23 c21-24) (joins s77 c21-24 c21-23) (= (moves s77) 1)
    (joins s78 c21-24 c21-28) (joins s78 c21-28 c21-24) (= (moves s78) 4)
    (joins s79 c21-28 c21-29) (joins s79 c21-29 c21-28) (= (moves s79) 1)
    (joins s80 c21-23 c24-23) (joins s80 c24-23 c21-23) (= (moves s80) 3)
    (joins s81 c24-23 c26-28) (joins s81 c26-28 c24-23) (= (moves s81) 7)
    (joins s82 c26-28 c22-29) (joins s82 c22-29 c26-28) (= (moves s82) 5)
    (joins s83 c22-29 c21-29) (joins s83 c21-29 c22-29) (= (moves s83) 1)
    (joins s84 c6-29 c9-29) (joins s84 c9-29 c6-29) (= (moves s84) 3)
    (joins s85 c9-29 c18-29) (joins s85 c18-29 c9-29) (= (moves s85) 9)
    (joins s86 c18-29 c19-29) (joins s86 c19-29 c18-29) (= (moves s86) 1)
    (joins s87 c19-29 c20-29) (joins s87 c20-29 c19-29) (= (moves s87) 1)
    (joins s88 c20-29 c21-29) (joins s88 c21-29 c20-29) (= (moves s88) 1)
  )
  (:goal (and
    (visited c22-4)
    (visited c23-4)
    (visited c24-9)
    (visited c24-10)
    (visited c24-11)
    (visited c3-12)
    (visited c24-12)
    (visited c3-16)
    (visited c24-16)
    (visited c24-17)
    (visited c24-18)
    (visited c24-19)
    (visited c18-20)
    (visited c19-20)
    (visited c23-20)
    (visited c24-20)
    (visited c3-21)
    (visited c18-21)
    (visited c24-21)
    (visited c3-22)
    (visited c18-22)
    (visited c24-22)
    (visited c2-23)
    (visited c3-23)
    (visited c4-23)
    (visited c5-23)
    (visited c21-24)
    (visited c1-26)
    (visited c21-28)
    (visited c26-28)
    (visited c19-29)
    (visited c20-29)
    (visited c21-29)
    (visited c22-29)
    (swept s26)
    (swept s34)
    (swept s57)
    (swept s63)
    (swept s78)
    (swept s82)
  ))
  (:metric minimize (total-cost)))
