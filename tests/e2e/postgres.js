import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import process from "node:process";

/** The URL of a new, empty schema in the PostgreSQL that tests/with-postgres has started. */
export function newPostgresStore() {
  const server = process.env.TEST_POSTGRES_URL;
  if (!server) throw new Error("run this through tests/with-postgres");
  const schema = `test_${randomBytes(8).toString("hex")}`;
  execFileSync("psql", ["-Xq", server, "-c", `CREATE SCHEMA ${schema}`]);
  return `${server}${server.includes("?") ? "&" : "?"}options=-csearch_path%3D${schema}`;
}
