// Sidequest's extension for pi: state, messages, the primer, /handoff and the MCP server.
import { openBridge } from "./bridge.mjs";

/**
 * @typedef {import("@earendil-works/pi-coding-agent").ExtensionAPI} Api
 * @typedef {import("@earendil-works/pi-coding-agent").ExtensionContext} Context
 * @typedef {import("./bridge.mjs").Bridge} Bridge
 * @typedef {import("./bridge.mjs").HookEvent} HookEvent
 * @typedef {{getFocusedComponent?: () => object | null, requestRender: () => void}} Terminal
 *
 * @typedef {object} Link What outlives /new, /resume, /fork and /reload, which load this file anew.
 * @property {Bridge} [bridge]
 * @property {string[]} messages Taken from the bridge, and not yet given to pi.
 * @property {() => void} refresh
 * @property {Promise<unknown>} hooks The latest call. They go in order, as each names a session.
 * @property {number} patience For how many more idle seconds a turn is expected to begin.
 */

/** @type {{server?: {command: string, args: string[], env: Record<string, string>}, hasPrompt?: boolean}} */
const launch = JSON.parse(process.env.SIDEQUEST_PI ?? "{}");

/** @type {Link} */
const link = (/** @type {any} */ (globalThis)[Symbol.for("sidequest")] ??= {
    messages: [],
    refresh: () => {},
    hooks: Promise.resolve(),
    // A message that went in ahead of the launch's prompt would make pi refuse that.
    patience: launch.hasPrompt ? 15 : 0,
});

/**
 * @param {Context} context
 * @param {HookEvent} event
 * @returns {ReturnType<Bridge["hook"]>}
 */
function hook(context, event) {
    const told = {
        ...event,
        session_id: context.sessionManager.getSessionId(),
        transcript_path: context.sessionManager.getSessionFile(),
        context_window: { context_window_size: context.model?.contextWindow ?? 0 },
    };
    const reply = link.hooks.then(() => link.bridge?.hook(told) ?? {}).catch(() => ({}));
    link.hooks = reply;
    return reply;
}

/**
 * Whether keys go to something other than the input: a picker, a dialog, or an outside editor.
 * pi has no event for its own pickers.
 * @param {Terminal | undefined} terminal
 */
function isAsking(terminal) {
    const focused = terminal?.getFocusedComponent?.();
    return !process.stdin.isRaw || !focused || !("getText" in focused);
}

/**
 * Tells the state for as long as the session is shown.
 * @param {Api} pi
 * @param {Context} context
 * @param {() => boolean} hasDialog
 * @returns {() => void} Ends that.
 */
function follow(pi, context, hasDialog) {
    /** @type {Terminal | undefined} */
    let terminal;
    const isWaiting = () => hasDialog() || isAsking(terminal);
    link.refresh = () => {
        try {
            // While it compacts, pi is neither idle nor in a turn, and would refuse a message.
            if (link.messages.length > 0 && (context.isIdle() || context.signal)) {
                link.patience = 3;
                pi.sendUserMessage(link.messages.shift() ?? "", { deliverAs: "steer" });
            }
            const isBusy = !context.isIdle() || context.hasPendingMessages() || link.patience > 0;
            link.bridge?.report({
                activity: isWaiting() ? "waiting" : isBusy ? "working" : "idle",
                session: context.sessionManager.getSessionId(),
                transcript: context.sessionManager.getSessionFile(),
                draft: context.ui.getEditorText(),
                takesMessages: true,
            });
        } catch {
            link.bridge?.report({ activity: undefined });
        }
    };
    const refreshSoon = () => void setImmediate(() => link.refresh());
    // A widget without lines, which learns of every change to the screen.
    context.ui.setWidget("sidequest", (tui) => {
        terminal = tui;
        return { render: () => (refreshSoon(), []), invalidate() {} };
    }, { placement: "belowEditor" });
    const stopListening = context.ui.onTerminalInput(() => void refreshSoon());
    const timer = setInterval(() => {
        if (link.patience > 0 && !isWaiting())
            --link.patience;
        link.refresh();
    }, 1000).unref();
    refreshSoon();
    return () => {
        clearInterval(timer);
        stopListening();
        link.refresh = () => {};
        link.bridge?.report({ activity: undefined });
    };
}

/**
 * A /handoff of the user's own keeps its name.
 * @param {Api} pi
 */
function addHandoff(pi) {
    const isTaken = pi.getCommands().some((command) => command.name === "handoff");
    pi.registerCommand(isTaken ? "sidequest:handoff" : "handoff", {
        description: "Hand off to a fresh session: [--note | message]",
        handler: async (words, context) => {
            const { refusal } = await hook(context, { hook_event_name: "UserPromptSubmit", prompt: `/handoff ${words}` });
            context.ui.notify(refusal ?? "Sidequest did not answer.", refusal ? "info" : "error");
        },
    });
}

/**
 * @param {Api} pi
 * @param {Context} context
 */
async function prime(pi, context) {
    const goesOn = context.sessionManager.getEntries().some((entry) => entry.type === "message");
    const { primer } = await hook(context, { hook_event_name: "SessionStart", source: goesOn ? "resume" : "startup" });
    if (primer)
        pi.sendMessage({ customType: "sidequest", content: primer, display: false });
}

/** @param {Api} pi */
function reportTurns(pi) {
    /** @type {string | undefined} */
    let error;
    pi.on("input", () => {
        link.patience = 3;
        link.refresh();
    });
    pi.on("before_agent_start", (event, context) => {
        // Text that only looks like our command has gone to the model, and is no request to us.
        const prompt = event.messageType === "user" ? event.prompt : "";
        hook(context, { hook_event_name: "UserPromptSubmit", prompt: /^\s*\//.test(prompt) ? "" : prompt });
    });
    pi.on("message_end", ({ message }) => {
        if (message.role === "assistant")
            error = message.stopReason === "error" ? message.errorMessage : undefined;
    });
    pi.on("agent_settled", (event, context) => {
        hook(context, error && !event.aborted ? { hook_event_name: "StopFailure", error } : { hook_event_name: "Stop" });
        error = undefined;
        link.patience = 0;
        link.refresh();
    });
}

/** @param {Api} pi */
export default function sidequest(pi) {
    link.bridge ??= openBridge("pi", (text) => {
        link.messages.push(text);
        link.refresh();
    });
    if (!link.bridge)
        return;

    let hasDialog = false;
    let stopFollowing = () => {};
    pi.on("session_start", async (event, context) => {
        if (context.mode !== "tui")
            return;
        addHandoff(pi);
        if (event.reason !== "reload")
            await prime(pi, context);
        stopFollowing();
        stopFollowing = follow(pi, context, () => hasDialog);
    });
    pi.on("session_shutdown", () => stopFollowing());
    pi.on("ui_prompt_start", () => void (hasDialog = true, link.refresh()));
    pi.on("ui_prompt_end", () => void (hasDialog = false, link.refresh()));
    // pi writes nothing when the user goes back, so the file would still end in what was undone.
    pi.on("session_tree", () => pi.appendEntry("sidequest-position"));
    reportTurns(pi);

    const wantsNoServers = ["--no-mcp", "--no-extensions", "-ne"].some((flag) => process.argv.includes(flag));
    try {
        if (launch.server && !wantsNoServers)
            pi.registerMcpServer("sidequest", { ...launch.server, exposure: "direct" });
    } catch {
        // An earlier pi has no MCP, and all else works without it.
    }
}
