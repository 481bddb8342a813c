//go:build !purego

#include "textflag.h"

#define ADD_PRODUCT(offset, sum) \
	VMULPS offset(R9), Y8, Y9; \
	VADDPS Y9, sum, sum

// func mulAddAVX2(sums, x, matrix []float32)
TEXT ·mulAddAVX2(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), BX
	MOVQ matrix_base+48(FP), DX
	LEAQ (CX*4), R8 // bytes in a row

// Eight sums at a time hide the latency of the additions.
twoBlocks:
	CMPQ    CX, $64
	JLT     oneBlock
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	VMOVUPS 128(DI), Y4
	VMOVUPS 160(DI), Y5
	VMOVUPS 192(DI), Y6
	VMOVUPS 224(DI), Y7
	MOVQ    DX, R9
	XORQ    AX, AX

longRow:
	VBROADCASTSS (SI)(AX*4), Y8
	ADD_PRODUCT(0, Y0)
	ADD_PRODUCT(32, Y1)
	ADD_PRODUCT(64, Y2)
	ADD_PRODUCT(96, Y3)
	ADD_PRODUCT(128, Y4)
	ADD_PRODUCT(160, Y5)
	ADD_PRODUCT(192, Y6)
	ADD_PRODUCT(224, Y7)
	ADDQ         R8, R9
	INCQ         AX
	CMPQ         AX, BX
	JLT          longRow

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI)
	VMOVUPS Y5, 160(DI)
	VMOVUPS Y6, 192(DI)
	VMOVUPS Y7, 224(DI)
	ADDQ    $256, DI
	ADDQ    $256, DX
	SUBQ    $64, CX
	JMP     twoBlocks

oneBlock:
	TESTQ   CX, CX
	JEQ     done
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	MOVQ    DX, R9
	XORQ    AX, AX

row:
	VBROADCASTSS (SI)(AX*4), Y8
	ADD_PRODUCT(0, Y0)
	ADD_PRODUCT(32, Y1)
	ADD_PRODUCT(64, Y2)
	ADD_PRODUCT(96, Y3)
	ADDQ         R8, R9
	INCQ         AX
	CMPQ         AX, BX
	JLT          row

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)

done:
	VZEROUPPER
	RET
