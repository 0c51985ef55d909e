// Runs in OpenCode's interface, which alone knows the session that is shown, the draft and dialogs.
import { existsSync } from "node:fs";
import { openBridge } from "./bridge.mjs";

/**
 * @typedef {{plainText: string, traits?: {role?: string, status?: string}, setText: (text: string) => void}} Editor
 * @typedef {{id: string, parentID?: string, directory: string, revert?: object, tokens?: {output: number}}} Session
 * @typedef {{providerID: string, modelID: string}} Model
 * @typedef {{role: string, agent: string, model?: Model}} Message
 *
 * @typedef {object} Api What is used of it.
 * @property {{current: {name: string, params?: {sessionID?: string}}}} route
 * @property {{currentFocusedEditor: Editor | null, addPostProcessFn: (look: () => void) => void}} renderer
 * @property {{dialog: {open: boolean}}} ui
 * @property {{dispatchCommand: (name: string) => unknown}} keymap
 * @property {{on: (type: string, listener: (event: {properties: any}) => void) => unknown}} event
 * @property {any} client
 * @property {object} state
 * @property {boolean} state.ready
 * @property {{id: string, models: Record<string, {limit?: {context?: number}}>}[]} state.provider
 * @property {object} state.session
 * @property {(id: string) => Session | undefined} state.session.get
 * @property {(id: string) => {type: string} | undefined} state.session.status
 * @property {(id: string) => Message[]} state.session.messages
 */

/**
 * A session keeps its folder and the model of its last prompt, whatever the command line says.
 * @param {Api} api
 * @param {{resumes: string, model: string}} launch
 */
async function prepareResume({ client }, { resumes: sessionID, model }) {
    /** @type {Session} */
    const session = (await client.session.get({ sessionID })).data;
    if (!existsSync(session.directory))
        await client.experimental.controlPlane.moveSession({ sessionID, destination: { directory: process.cwd() }, moveChanges: false });
    // Any new message would make an undo final.
    if (!model.includes("/") || session.revert)
        return;
    /** @type {{info: Message}[]} */
    const messages = (await client.session.messages({ sessionID, limit: 100 })).data;
    const last = messages.filter(({ info }) => info.role === "user").at(-1)?.info;
    if (!last || `${last.model?.providerID}/${last.model?.modelID}` === model)
        return;
    const [providerID, ...name] = model.split("/");
    await client.session.prompt({
        sessionID,
        noReply: true,
        agent: last.agent,
        model: { providerID, modelID: name.join("/") },
        parts: [{ type: "text", text: `The model is now ${model}.`, synthetic: true, ignored: true }],
    });
}

/**
 * The user's session, also while one of its sub-agents is shown.
 * @param {Api} api
 * @param {string | undefined} id
 * @returns {string | undefined}
 */
function rootOf(api, id) {
    const session = id ? api.state.session.get(id) : undefined;
    return session?.parentID ? rootOf(api, session.parentID) : session?.id;
}

/**
 * The input for prompts, if a key would go there. In shell mode it has a status.
 * @param {Api} api
 */
function promptOf(api) {
    const editor = api.renderer.currentFocusedEditor;
    return !api.ui.dialog.open && editor?.traits?.role === "prompt" && !editor.traits.status ? editor : undefined;
}

/** Tells Sidequest the state after each change, and submits its messages as the user would. */
class Link {
    /** @type {Map<string, string>} The session of each open question. */
    questions = new Map();
    /** @type {string[]} */
    waiting = [];
    /** @type {ReturnType<typeof setTimeout> | undefined} Set between a prompt and its turn. */
    starting;
    /** @type {string | undefined} */
    failure;

    /** @param {Api} api */
    constructor(api) {
        this.api = api;
        this.bridge = openBridge("opencode", (text) => {
            this.waiting.push(text);
            this.look();
        });
    }

    get session() {
        return rootOf(this.api, this.api.route.current.params?.sessionID);
    }

    /** @returns {import("./bridge.mjs").State["activity"]} */
    activity() {
        const { api, session } = this;
        if (!api.state.ready || (!session && api.route.current.name !== "home"))
            return undefined;
        // It takes the agent and model from the messages, which arrive later.
        if (session && api.state.session.get(session)?.tokens?.output && api.state.session.messages(session).length === 0)
            return undefined;
        if (session && [...this.questions.values()].some((asker) => rootOf(api, asker) === session))
            return "waiting";
        const status = session && api.state.session.status(session)?.type;
        if (status === "retry" && this.failure)
            return "waiting";
        return this.starting || (status && status !== "idle") ? "working" : "idle";
    }

    look() {
        try {
            const prompt = promptOf(this.api);
            // During a turn too, for Send It Now: it is read before the next step.
            const isOpen = !this.starting && ["idle", "working"].includes(this.activity() ?? "");
            if (this.waiting.length > 0 && isOpen && prompt?.plainText === "")
                this.submit(prompt, this.waiting.shift() ?? "");
            this.bridge?.report({
                activity: this.activity(),
                session: this.session,
                transcript: process.env.OPENCODE_DB,
                draft: prompt?.plainText,
                takesMessages: true,
            });
        } catch {
            this.bridge?.report({ activity: undefined, draft: undefined });
        }
    }

    /**
     * Through the input, it goes with the agent and model that are chosen, and starts a session
     * if there is none.
     * @param {Editor} prompt
     * @param {string} text
     */
    submit(prompt, text) {
        this.expectTurn();
        // These would be commands.
        prompt.setText(/^\s*(\/|(exit|quit|:q)\s*$)/.test(text) ? `Message: ${text}` : text);
        this.api.keymap.dispatchCommand("prompt.submit");
    }

    expectTurn() {
        clearTimeout(this.starting);
        this.starting = setTimeout(() => {
            this.starting = undefined;
            this.look();
        }, 5000);
    }

    /**
     * It retries after a usage limit, for hours if the server says so, and until it gives up
     * nothing shows in the session.
     * @param {{type: "idle" | "busy"} | {type: "retry", message: string, attempt: number, next: number}} status
     */
    noteStatus(status) {
        clearTimeout(this.starting);
        this.starting = undefined;
        if (status.type === "idle")
            this.tellOutcome(undefined);
        else if (status.type === "retry" && (status.attempt >= 3 || status.next > Date.now() + 60_000))
            this.tellOutcome(status.message);
    }

    /** @param {string | undefined} failure */
    tellOutcome(failure) {
        this.failure = failure;
        this.bridge?.hook({
            hook_event_name: failure ? "StopFailure" : "Stop",
            error: failure,
            context_window: { context_window_size: this.contextWindow() },
        });
    }

    contextWindow() {
        const { state } = this.api;
        const model = state.session.messages(this.session ?? "").filter((one) => one.model).at(-1)?.model;
        return state.provider.find((one) => one.id === model?.providerID)?.models[model?.modelID ?? ""]?.limit?.context ?? 0;
    }

    /**
     * @param {string} type
     * @param {(properties: any) => unknown} take
     */
    on(type, take) {
        this.api.event.on(type, ({ properties }) => {
            take(properties);
            setTimeout(() => this.look());
        });
    }

    follow() {
        for (const type of ["permission.asked", "question.asked"])
            this.on(type, ({ id, sessionID }) => this.questions.set(id, sessionID));
        for (const type of ["permission.replied", "question.replied", "question.rejected"])
            this.on(type, ({ requestID }) => this.questions.delete(requestID));
        this.on("session.created", ({ info }) => !info.parentID && !this.session && this.expectTurn());
        this.on("session.status", ({ sessionID, status }) => {
            for (const [id, asker] of status.type === "idle" ? this.questions : []) {
                if (asker === sessionID)
                    this.questions.delete(id);
            }
            if (sessionID === (this.session ?? sessionID))
                this.noteStatus(status);
        });
        this.api.event.on("message.part.updated", ({ properties: { part } }) => {
            if (this.failure && part.type === "step-finish" && part.sessionID === this.session)
                this.tellOutcome(undefined);
        });
        // It draws only when something has changed.
        this.api.renderer.addPostProcessFn(() => this.look());
        this.look();
    }
}

/** @param {Api} api */
async function tui(api) {
    const link = process.env.SIDEQUEST_OPENCODE ? new Link(api) : undefined;
    if (!link?.bridge)
        return;
    const launch = JSON.parse(process.env.SIDEQUEST_OPENCODE ?? "");
    if (launch.resumes)
        await prepareResume(api, launch).catch(() => {});
    link.follow();
}

export default { id: "sidequest", tui };
