// Drives the agents of tickfield-sim.h.
#include <inttypes.h>

#include "model/embed/sim.h"
#include "model/experiment/measures.h"
#include "model/json/value.h"

typedef struct {
    const tf_agent_batch *batch;
    size_t first;    // this world's first agent, in the batch's arrays
    bool checks_all; // the actions of every world, before this thread changes any
} act_request_t;

static bool list_agents(tf_sim *sim, void *bytes, problem_t *problem)
{
    (void)problem;
    vector_each (agent, &sim->agents.list) {
        tf_agent listed = {agent->id, sim_rules(sim)->kinds[agent->kind->kind].name};
        buffer_append(&sim->result, &listed, sizeof listed);
    }
    return sim_hand_out(sim, bytes);
}

bool tf_sim_agents(tf_sim *sim, tf_bytes *agents, tf_error *error)
{
    return sim_call(sim, list_agents, agents, error);
}

static void send_input(tf_sim *sim, tf_id agent, const tf_message *input)
{
    world_post(worlds_home(&sim->worlds, agent), agent, input);
    if (sim->records) {
        sim->result.count = 0;
        buffer_append_json(&sim->result, value_to_json(tf_message_body(input)));
        Tf__Send send = TF__SEND__INIT;
        send.object = agent;
        send.type = "Input";
        send.body_json = (char *)sim->result.items;
        recording_add_send(&sim->recording, &sim->realm, &send);
    }
}

// An action is a tap of its key, as a player would make it.
static void send_actions(tf_sim *sim, const int64_t *actions)
{
    const experiment_t *experiment = sim_rules(sim)->experiment;
    for (size_t i = 0; i < sim->agents.list.count; i++) {
        const agent_t *agent = &sim->agents.list.items[i];
        if (!actions[i] || !world_object(worlds_home(&sim->worlds, agent->id), agent->id))
            continue;
        tf_inbox inputs = agent_inputs(&sim->agents, experiment, agent, (size_t)actions[i] - 1);
        for (size_t j = 0; j < inputs.count; j++)
            send_input(sim, agent->id, inputs.messages[j]);
    }
}

static void fill_results(tf_sim *sim, const tf_agent_batch *batch, size_t first)
{
    const worlds_t *worlds = &sim->worlds;
    agent_shape_t shape = sim_rules(sim)->experiment->shape;
    size_t cells = shape.window * shape.window * shape.channels;
    episode_status_t episode = episode_status(worlds);
    sim->is_done = true;
    for (size_t i = 0, at = first; i < batch->agent_count; i++, at++) {
        agent_t *agent = &sim->agents.list.items[i];
        batch->rewards[at] = (float)agent_take_reward(agent, worlds);
        batch->terminated[at] = agent->is_gone || episode == EPISODE_ENDED;
        batch->truncated[at] = !agent->is_gone && episode == EPISODE_OUT_OF_TIME;
        sim->is_done &= batch->terminated[at] || batch->truncated[at];
    }
    agents_observe(&sim->agents, worlds, cells ? &batch->cells[first * cells] : NULL,
                   shape.state ? &batch->state[first * shape.state] : NULL);
}

static bool check_actions(const tf_sim *sim, const act_request_t *request, problem_t *problem)
{
    const tf_agent_batch *batch = request->batch;
    size_t most = sim_rules(sim)->experiment->shape.actions;
    const int64_t *actions = &batch->actions[request->checks_all ? 0 : request->first];
    size_t count = batch->agent_count * (request->checks_all ? batch->sim_count : 1);
    for (size_t i = 0; i < count; i++)
        if ((uint64_t)actions[i] > most)
            return problem_set(problem,
                               "agent %zu: an action is a whole number from 0 to %zu, not %" PRId64,
                               i % batch->agent_count, most, actions[i]);
    return true;
}

static bool act(tf_sim *sim, void *arguments, problem_t *problem)
{
    const act_request_t *request = arguments;
    const tf_agent_batch *batch = request->batch;
    if (batch->actions && !check_actions(sim, request, problem))
        return false;
    bool resets = batch->actions && batch->seed_step && sim->is_done;
    if (resets &&
        !sim_reset(sim, world_seed(worlds_default(&sim->worlds)) + batch->seed_step, problem))
        return false;
    if (sim->agents.list.count != batch->agent_count)
        return problem_set(problem, "the set-up must make %zu agents with every seed, and made %zu",
                           batch->agent_count, sim->agents.list.count);
    if (batch->actions && !resets) {
        send_actions(sim, &batch->actions[request->first]);
        if (!sim_tick(sim, problem))
            return false;
    }
    fill_results(sim, batch, request->first);
    return true;
}

bool tf_sim_act(const tf_agent_batch *batch, tf_error *error)
{
    size_t own = 0, *taken = batch->taken ? batch->taken : &own;
    act_request_t request = {batch, .checks_all = true};
    for (size_t i; (i = __atomic_fetch_add(taken, 1, __ATOMIC_RELAXED)) < batch->sim_count;) {
        request.first = i * batch->agent_count;
        if (!sim_call(batch->sims[i], act, &request, error))
            return false;
        request.checks_all = false;
    }
    return true;
}
