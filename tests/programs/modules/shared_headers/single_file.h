#ifndef SINGLE_FILE_H
#define SINGLE_FILE_H
int checksum(int);
static int seed = checksum(1);
#ifdef SINGLE_FILE_IMPLEMENTATION
int checksum(int n) { return n + 40; }
#endif
#endif
