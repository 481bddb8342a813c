//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ACCUMULATE(value, base) \
	VPADDD  (base)(AX*4), value, Y4; \
	VMOVDQU Y4, (base)(AX*4)

// func sweepAVX2(s *sweep) (doubled int32, total tally)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-16
	MOVQ         s+0(FP), AX
	VPBROADCASTD (sweep_formula+formula_square)(AX), Y8
	VPBROADCASTD (sweep_formula+formula_linear)(AX), Y9
	VPBROADCASTD (sweep_formula+formula_constant)(AX), Y10
	VPBROADCASTD (sweep_formula+formula_unit)(AX), Y11
	VPBROADCASTD sweep_fixed(AX), Y12
	VPSRLD       $(32-const_dominoShift), Y8, Y13 // the bits of 2W, if they count
	VPCMPEQD     Y14, Y14, Y14                    // -1
	VPSRLD       $(32-const_triplesShift), Y14, Y5 // weightMask
	MOVQ         sweep_alone(AX), SI
	MOVQ         (sweep_alone+8)(AX), CX
	MOVQ         sweep_withA(AX), DI
	MOVQ         sweep_withB(AX), DX
	MOVQ         sweep_talliesA(AX), R8
	MOVQ         sweep_talliesB(AX), R9
	MOVQ         sweep_doubled(AX), R10
	MOVQ         sweep_weight(AX), R11
	MOVQ         sweep_triples(AX), R12
	VPXOR        Y6, Y6, Y6
	VPXOR        Y7, Y7, Y7
	XORQ         AX, AX

next:
	VPADDD   (SI)(AX*4), Y12, Y0
	VPADDD   (DI)(AX*4), Y0, Y0
	VPADDD   (DX)(AX*4), Y0, Y0          // sum
	VPCMPGTD Y14, Y0, Y1                 // -1 where there is no clash
	VPSRLD   $const_dominoShift, Y0, Y2  // E
	VPAND    Y8, Y2, Y3                  // E&square
	VPADDD   Y9, Y3, Y4
	VPMADDWD Y4, Y2, Y2                  // both factors fit 16 bits, and E's upper half is 0
	VPAND    Y13, Y0, Y0
	VPADDD   Y10, Y2, Y2
	VPSUBD   Y0, Y2, Y2
	VPAND    Y1, Y2, Y2                  // twice the fleets
	VPADDD   Y11, Y3, Y3
	VPAND    Y1, Y3, Y3                  // tally
	VPADDD   Y2, Y6, Y6
	VPADDD   Y3, Y7, Y7
	ACCUMULATE(Y2, R10)
	ACCUMULATE(Y3, R8)
	ACCUMULATE(Y3, R9)
	VPAND    Y5, Y3, Y3
	ACCUMULATE(Y3, R11)
	VPSRLD   $31, Y1, Y1
	ACCUMULATE(Y1, R12)
	ADDQ     $const_lanes, AX
	CMPQ     AX, CX
	JLT      next

	VPHADDD      Y7, Y6, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	VPEXTRD      $1, X0, BX
	MOVL         AX, doubled+8(FP)
	MOVL         BX, total+12(FP)
	VZEROUPPER
	RET
