// Usage: node mcpclient.mjs SERVER CALLS [VERSION], where CALLS is a JSON array of {name, arguments}.
// Prints the server's tools and the result of each call, as the official client sees them.
// With VERSION it is the client of the stateless revisions, and takes no other version.
import { Client as StatelessClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as StatelessTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

interface Call {
    name: string;
    arguments: Record<string, unknown>;
}

const [command, calls, version] = process.argv.slice(2);
const self = { name: "sidequest-test", version: "1" };
const server = { command, args: ["mcp"], env: process.env as Record<string, string> };

async function connect() {
    if (version) {
        const client = new StatelessClient(self, { versionNegotiation: { mode: { pin: version } } });
        await client.connect(new StatelessTransport(server));
        return client;
    }
    const client = new Client(self);
    await client.connect(new StdioClientTransport(server));
    return client;
}

const client = await connect();
const { tools } = await client.listTools();
const results: unknown[] = [];
for (const call of JSON.parse(calls) as Call[]) {
    results.push(await client.callTool(call));
}
await client.close();
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), results }));
