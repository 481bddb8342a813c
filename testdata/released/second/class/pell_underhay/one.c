/* A correct entry whose games against itself are as short as can be: it shoots at the cells of its own fleet.
   With NO_FLUSH it needs a terminal. With NEEDS_FILE it fails unless it can read fleet.txt and write a log. */
#include <stdio.h>

int main(void)
{
    static const int lengths[6] = {0, 5, 4, 3, 2, 2}; /* ship n lies in row n, from column 1 */
    int damage[6] = {0}, hits = 0, row = 1, column = 0, code;

#ifdef NEEDS_FILE
    FILE *fleet = fopen("fleet.txt", "r"), *log = fopen("log.txt", "w");
    if (!fleet || getc(fleet) == EOF || !log || fputs("started\n", log) == EOF || fclose(log))
        return 1;
#endif
    while (scanf("%d", &code) == 1 && code < 900) {
        int ship = code / 10 % 10, result = ship >= 1 && ship <= 5 && code % 10 <= lengths[ship];
        if (result && ++hits == 16) {
            puts("900");
            break;
        }
        if (result && ++damage[ship] == lengths[ship])
            result = lengths[ship];
        if (++column > lengths[row])
            row = row % 5 + 1, column = 1;
        printf("%d%d%d\n", result, row, column);
#ifndef NO_FLUSH
        fflush(stdout);
#endif
    }
    return 0;
}
