# Put your own sources in place of this example.
CFLAGS = -O2 -march=native

hello: hello.c
