#include "machines/machine.h"

#include "machines/c64/c64.h"
#include "machines/pc6001mk2/pc6001mk2.h"
#include "machines/zx81/zx81.h"

const Machine *const machines[] = {
    &pc6001mk2_machine,
    &c64_machine,
    &zx81_machine,
    NULL,
};

const Machine *machine_of_project(const Project *project, GError **error)
{
    const char *names[G_N_ELEMENTS(machines)] = {NULL};
    for (int i = 0; machines[i]; i++)
        names[i] = machines[i]->name;
    int index = 0;
    if (!node_check_map(project->root, NULL, KEYS("machine"), error) ||
        !node_choice(node_find(project->root, "machine"), names, &index, error))
        return NULL;
    return machines[index];
}
