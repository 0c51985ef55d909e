// Usage: node mcpclient.mjs SERVER CALLS, where CALLS is a JSON array of {name, arguments}.
// Prints the server's tools and the result of each call, as the official client sees them.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

interface Call {
    name: string;
    arguments: Record<string, unknown>;
}

const [command, calls] = process.argv.slice(2);
const client = new Client({ name: "sidequest-test", version: "1" });
const env = process.env as Record<string, string>;
await client.connect(new StdioClientTransport({ command, args: ["mcp"], env }));

const { tools } = await client.listTools();
const results: unknown[] = [];
for (const call of JSON.parse(calls) as Call[]) {
    results.push(await client.callTool(call));
}
await client.close();
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), results }));
