// Runs in OpenCode's server, and adds to the settings that it has read, for this launch only.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join, relative } from "node:path";

/**
 * @typedef {object} Launch
 * @property {{command: string, args: string[], env: Record<string, string>}} mcp
 * @property {string[]} readable Folders.
 * @property {string} resumes The id of a session, or nothing.
 * @property {string} model
 * @property {string} dataHome The user's own XDG_DATA_HOME.
 *
 * @typedef {object} Config
 * @property {Record<string, object>} [mcp]
 * @property {Record<string, object>} [command]
 * @property {Record<string, string | Record<string, string>>} [permission]
 */

/**
 * The last rule that matches counts, so these go after a rule for everything and before the rest.
 * @param {Config} config
 * @param {string} permission
 * @param {string[]} folders
 * @param {string} action
 */
function addRules(config, permission, folders, action) {
    const own = config.permission?.[permission] ?? config.permission?.["*"] ?? {};
    const rules = typeof own === "string" ? { "*": own } : own;
    if (rules["*"] === "deny")
        return;
    const ours = Object.fromEntries(folders.map((folder) => [join(folder, "*"), action]));
    const general = rules["*"] ? { "*": rules["*"] } : undefined;
    config.permission = { ...config.permission, [permission]: { ...general, ...ours, ...rules } };
}

/**
 * Leave to enter a folder holds for every tool, so edits there get a rule of their own.
 * @param {Config} config
 * @param {string[]} folders
 * @param {{directory: string, worktree: string}} place
 */
function allowReading(config, folders, { directory, worktree }) {
    const outside = folders.filter((folder) => relative(directory, folder).startsWith(".."));
    addRules(config, "external_directory", outside, "allow");
    addRules(config, "edit", outside.map((folder) => relative(worktree, folder)), "ask");
}

/**
 * @param {string} program
 * @param {string} prompt
 * @returns {Promise<string>} What to show.
 */
function askSidequest(program, prompt) {
    return new Promise((resolve) => {
        const child = execFile(program, ["hook", "--agent", "opencode"], (error, output) => {
            try {
                resolve(JSON.parse(output).reason);
            } catch {
                resolve(error?.message ?? "Sidequest did not answer.");
            }
        });
        child.stdin?.on("error", () => {}).end(JSON.stringify({ hook_event_name: "UserPromptSubmit", prompt }));
    });
}

/** @param {{client: {tui: {showToast: (request: object) => Promise<unknown>}}, directory: string, worktree: string}} input */
async function server({ client, directory, worktree }) {
    if (!process.env.SIDEQUEST_OPENCODE)
        return {};
    /** @type {Launch} */
    const launch = JSON.parse(process.env.SIDEQUEST_OPENCODE);
    const handoff = { description: "Hand off to a fresh session: [--note | message]", template: "$ARGUMENTS" };
    let ownsHandoff = false;
    return {
        /** @param {Config} config */
        async config(config) {
            const { command, args, env } = launch.mcp;
            config.mcp = { sidequest: { type: "local", command: [command, ...args], environment: env }, ...config.mcp };
            config.command = { handoff, ...config.command };
            ownsHandoff = config.command.handoff === handoff;
            allowReading(config, launch.readable, { directory, worktree });
        },
        /**
         * An account moves the data of every program, so commands get the user's own folder back.
         * @param {unknown} _
         * @param {{env: Record<string, string>}} output
         */
        async "shell.env"(_, output) {
            if ((process.env.XDG_DATA_HOME ?? "") !== launch.dataHome)
                output.env.XDG_DATA_HOME ??= launch.dataHome || join(homedir(), ".local/share");
        },
        /** @param {{command: string, arguments: string}} input */
        async "command.execute.before"(input) {
            if (input.command !== "handoff" || !ownsHandoff)
                return;
            const message = await askSidequest(launch.mcp.command, `/handoff ${input.arguments}`);
            await client.tui.showToast({ body: { message, variant: "info" } });
            // Nothing else keeps a command from the model.
            throw new Error(message);
        },
    };
}

export default { id: "sidequest", server };
