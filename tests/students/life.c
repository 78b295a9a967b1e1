/* The assignment, as a student would write it. The variable MISTAKE chooses what it gets wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ROWS 20
#define COLS 40

static int world[ROWS][COLS], next[ROWS][COLS];

static int makes(const char *mistake) {
    const char *chosen = getenv("MISTAKE");
    return chosen && !strcmp(chosen, mistake);
}

static void border(void) {
    if (makes("no border")) return;
    putchar(' ');
    for (int col = 0; col < COLS; col++) putchar('-');
}

static void show(int tick) {
    system("clear");
    border();
    for (int row = 0; row < ROWS; row++) {
        printf("\n|");
        for (int col = 0; col < COLS; col++) putchar(world[row][col] ? 'X' : ' ');
        putchar('|');
    }
    putchar('\n');
    border();
    printf("%d\n", makes("counts to 20") ? tick % 20 : tick + makes("counts from 1"));
}

static int agrees(const char *question) {
    char answer = 'n';
    printf("%s? (y or n): ", question);
    scanf(" %c", &answer);
    return answer == 'y' || (makes("deaf") && *question == 'S');
}

/* Returns whether the world has changed. */
static int step(void) {
    int wraps = makes("wraps"), in_place = makes("in place"), corner = makes("corner");
    int changes = 0, growth = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) {
            int count = -world[row][col];
            for (int r = row - 1; r <= row + 1; r++) {
                for (int c = col - 1; c <= col + 1; c++) {
                    if (corner && row == ROWS - 1 && col == 0 && r != row && c != col) continue;
                    if (wraps || (r >= 0 && r < ROWS && c >= 0 && c < COLS))
                        count += world[(r + ROWS) % ROWS][(c + COLS) % COLS];
                }
            }
            next[row][col] = count == 3 || (count == 2 && world[row][col]);
            changes += next[row][col] != world[row][col];
            growth += next[row][col] - world[row][col];
            if (in_place) world[row][col] = next[row][col];
        }
    }
    memcpy(world, next, sizeof world);
    return makes("compares counts") ? growth : changes || makes("no stasis");
}

int main(int count, char **arguments) {
    FILE *seed = fopen(arguments[1], "r");
    int ticks = count > 2 ? atoi(arguments[2]) : makes("forty") ? 40 : 50;
    for (int row = 0; row < ROWS - makes("short read"); row++)
        for (int col = 0; col < COLS; col++) fscanf(seed, "%d", &world[row][col]);
    show(0);
    if (!agrees("Start")) return 0;
    if (makes("crashes")) abort();
    if (makes("hangs")) {
        /* Both halves leave their number, for the test to look for. */
        if (fork() == 0) setpgid(0, 0);
        FILE *numbers = fopen(getenv("NUMBERS"), "a");
        fprintf(numbers, "%d\n", getpid());
        fclose(numbers);
        for (;;) pause();
    }
    while (makes("floods")) puts("still here, and going on");
    for (int tick = 1;; tick++) {
        int has_changed = step();
        show(tick);
        system("sleep 0.25");
        if (!has_changed && !makes("asks at stasis")) return 0;
        if ((!has_changed || tick % ticks == 0) && !agrees("Continue")) return 0;
    }
}
