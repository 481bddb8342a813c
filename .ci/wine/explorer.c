/* explorer.exe: a program tells a double click by the name of its parent. */
#include <process.h>

int main(int count, const char **arguments)
{
    return count < 2 ? 1 : (int)_spawnv(_P_WAIT, arguments[1], arguments + 1);
}
