/* gcc.exe and gfortran.exe for Wine. Debian's MinGW compilers are Linux programs, which Wine can start but
   cannot wait for. So this hands its command line to compiler.sh, and waits for the files that it leaves. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(void)
{
    static wchar_t line[32768];
    char name[MAX_PATH];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    FILE *file;
    int status = 1;

    _snwprintf(line, 32767, L"bash " FOLDER "/compiler.sh " FOLDER "/result-%lu %ls", GetCurrentProcessId(), GetCommandLineW());
    if (!CreateProcessW(L"Z:\\bin\\bash", line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process))
        return 1;
    snprintf(name, sizeof name, "Z:%s/result-%lu", FOLDER, GetCurrentProcessId());
    while (!(file = fopen(name, "rb")))
        Sleep(20);
    if (fscanf(file, "%d\n", &status) == 1)
        for (int c; (c = getc(file)) != EOF;)
            putchar(c);
    fclose(file);
    remove(name);
    return status;
}
