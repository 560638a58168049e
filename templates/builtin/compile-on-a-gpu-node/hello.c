#include <stdio.h>

int main(void)
{
    puts("Built for the CPU of a GPU node.");
    return 0;
}
