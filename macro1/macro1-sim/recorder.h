// The sound of a run, written as a WAV file while the run goes on.

#ifndef M1_SIM_RECORDER_H
#define M1_SIM_RECORDER_H

#include "files.h"
#include "sim/run.h"

typedef struct M1Recorder M1Recorder;

M1Recorder *m1_recorder_begin(M1Arena *arena, M1Output *file, uint64_t time);
void m1_recorder_listen(M1Recorder *recorder, const M1FlagChange *changes, size_t count);

// Writes what remains, and commits the file.
void m1_recorder_end(M1Recorder *recorder);

#endif
