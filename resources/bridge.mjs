// The plugin's side of src/agents/bridge.h. It runs inside an agent, so it never throws there.
import { execFile } from "node:child_process";
import { existsSync, openSync, readFileSync, readdirSync, renameSync, unlinkSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {object} State
 * @property {"idle" | "working" | "waiting"} [activity]
 * @property {string} [session] The agent's id for the conversation that it shows.
 * @property {string} [transcript]
 * @property {string} [draft] What is in its input, if the plugin can know.
 * @property {boolean} [takesMessages]
 *
 * @typedef {object} HookEvent As Hooks::read() takes it.
 * @property {"SessionStart" | "UserPromptSubmit" | "Stop" | "StopFailure"} hook_event_name
 * @property {string} [session_id]
 * @property {string} [transcript_path]
 * @property {"startup" | "resume"} [source]
 * @property {string} [prompt]
 * @property {string} [error]
 * @property {{context_window_size: number}} [context_window]
 *
 * @typedef {object} Bridge
 * @property {(change: State) => void} report
 * @property {(event: HookEvent) => Promise<{primer?: string, refusal?: string}>} hook
 * @property {() => void} close
 */

/**
 * A path that stays right when Sidequest's home moves.
 * @param {string | undefined} folder
 */
function anchored(folder) {
    try {
        const held = `/proc/self/fd/${openSync(folder ?? "", "r")}`;
        return existsSync(held) ? held : folder;
    } catch {
        return undefined;
    }
}

/**
 * An agent that the agent starts inherits the variables, and must not speak for it.
 * @param {string} folder
 */
function belongsToAnother(folder) {
    try {
        const { pid } = JSON.parse(readFileSync(join(folder, "state.json"), "utf8"));
        return pid !== process.pid && process.kill(pid, 0);
    } catch {
        return false;
    }
}

/**
 * Each is removed before it is delivered, so none goes twice.
 * @param {string} folder
 * @param {(text: string) => unknown} deliver
 */
async function takeMessages(folder, deliver) {
    for (const name of readdirSync(folder).filter((one) => one.endsWith(".message")).sort()) {
        const text = readFileSync(join(folder, name), "utf8");
        unlinkSync(join(folder, name));
        await deliver(text);
    }
}

/**
 * @param {string} agent
 * @param {HookEvent} event
 * @returns {ReturnType<Bridge["hook"]>}
 */
function callHook(agent, event) {
    return new Promise((resolve) => {
        const program = process.env.SIDEQUEST_PROGRAM ?? "sidequest-cli";
        const child = execFile(program, ["hook", "--agent", agent], { timeout: 30_000 }, (_, output) => {
            try {
                const reply = JSON.parse(output);
                resolve({ primer: reply.hookSpecificOutput?.additionalContext, refusal: reply.reason });
            } catch {
                resolve({});
            }
        });
        child.stdin?.on("error", () => {}).end(JSON.stringify({ cwd: process.cwd(), ...event }));
    });
}

/**
 * @param {string} agent Sidequest's id for it.
 * @param {(text: string) => unknown} deliver Puts a message to the agent as the user's.
 * @returns {Bridge | undefined} Nothing unless this is the agent that Sidequest started.
 */
export function openBridge(agent, deliver) {
    const folder = anchored(process.env.SIDEQUEST_BRIDGE);
    if (!folder || belongsToAnother(folder))
        return undefined;
    /** @type {State} */
    let state = {};
    let written = "";
    /** @param {State} change */
    const report = (change) => {
        state = { ...state, ...change };
        const text = JSON.stringify({ pid: process.pid, ...state });
        if (text === written)
            return;
        try {
            writeFileSync(join(folder, "state.new"), text, { mode: 0o600 });
            renameSync(join(folder, "state.new"), join(folder, "state.json"));
            written = text;
        } catch {
            // A state that is out of date could let a message in at the wrong moment.
            try { unlinkSync(join(folder, "state.json")); } catch { /* It has gone already. */ }
        }
    };
    try {
        const watcher = watch(folder, { persistent: false }, () => takeMessages(folder, deliver).catch(() => {}));
        watcher.on("error", () => report({ takesMessages: false }));
        report({});
        const close = () => {
            watcher.close();
            report({ activity: undefined, takesMessages: false });
        };
        return { report, hook: (event) => callHook(agent, event), close };
    } catch {
        return undefined;
    }
}
