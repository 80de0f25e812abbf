#include "model/command/dumping.h"

enum { ANSWER_COPIES = 4 }; // the most room that an answer takes on its way out, in times its size

typedef struct {
    dump_write_fn *write;
    const void *source;
    buffer_t *text;
} dump_job_t;

static void write_and_probe(void *context)
{
    const dump_job_t *job = context;
    job->write(job->source, job->text);
    free(memory_resize(NULL, ANSWER_COPIES, job->text->count)); // fails now, not while it is sent
}

bool dump_answer(const command_env_t *env, dump_write_fn *write, const void *source, buffer_t *text,
                 problem_t *problem)
{
    env_set_busy(env, "a dump");
    bool done = memory_try(write_and_probe, &(dump_job_t){write, source, text});
    env_set_busy(env, NULL);
    if (done)
        return true;
    vector_free(text);
    return problem_set(
        problem,
        "out of memory for a dump of this world; try 'tickfield replay --dump' on a backup");
}
