// The tables of DEC's MACRO.

#ifndef M1_ASM_TABLES_H
#define M1_ASM_TABLES_H

#include "asm/walker.h"

void m1_tables_check(M1Assembler *as, M1Span span);
void m1_tables_begin_macro(M1Assembler *as, M1Macro *macro);
void m1_tables_take_slot(M1Assembler *as, M1Span span);
void m1_tables_add_dummies(M1Assembler *as, size_t count, M1Span span);
void m1_tables_add(M1Assembler *as, M1Item item, M1Word word, M1Span span);
void m1_tables_end_macro(M1Assembler *as, M1Macro *macro);
void m1_tables_store_constant(M1Assembler *as, M1Span use);
void m1_tables_use_macro(M1Assembler *as, const M1Macro *macro, M1Span span);

#endif
