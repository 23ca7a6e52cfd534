/* Joins equal neighbours. It maps its input instead of reading it. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

int cell[1000000], parent[1000000], area[1000000];

int root(int at) {
    while (parent[at] != at) at = parent[at] = parent[parent[at]];
    return at;
}

int main(void) {
    struct stat input;
    fstat(0, &input);
    char* text = mmap(0, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    strtol(text, &text, 10);
    int rows = strtol(text, &text, 10), columns = strtol(text, &text, 10), best = -1;
    for (int at = 0; at < rows * columns; ++at) {
        cell[at] = strtol(text, &text, 10);
        parent[at] = at;
        if (at % columns && cell[at - 1] == cell[at]) parent[root(at)] = root(at - 1);
        if (at >= columns && cell[at - columns] == cell[at]) parent[root(at)] = root(at - columns);
    }
    for (int at = 0; at < rows * columns; ++at)
        if (cell[at] && ++area[root(at)] > (best < 0 ? 0 : area[best])) best = root(at);
    printf("island-%d, area-%d\r\n", cell[best], area[best]);
}
