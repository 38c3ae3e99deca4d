// The private PostgreSQL of tests/with-postgres, and the work that it has done.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";

import { familyCpuMicroseconds } from "./linux.js";

/** @typedef {{statements: number, commits: number, walBytes: number, databaseCpu: number}} Work */

export class Postgres {
  #url;
  #pid;

  /** Nothing if there is none. One that the user has named is no place for a benchmark's load. */
  static find() {
    const { TEST_POSTGRES_URL: url, TEST_POSTGRES_CTL: control } = process.env;
    return url && control ? new Postgres(url, control) : undefined;
  }

  /**
   * Restarts it with its counter of statements.
   * @param {string} url
   * @param {string} control
   */
  constructor(url, control) {
    this.#url = url;
    execFileSync(control, ["restart", "-o", "-c shared_preload_libraries=pg_stat_statements"]);
    this.#pid = parseInt(readFileSync(join(dirname(control), "data", "postmaster.pid"), "utf8"));
    this.#ask("CREATE SCHEMA bench; CREATE EXTENSION pg_stat_statements SCHEMA bench");
  }

  /**
   * @template {{answered: number}} Run
   * @param {() => Promise<Run>} load
   * @returns {Promise<Run & Work>} with the database's work for each answer
   */
  async meter(load) {
    const before = this.#counters();
    const cpuBefore = familyCpuMicroseconds(this.#pid);
    const run = await load();
    const databaseCpu = (familyCpuMicroseconds(this.#pid) - cpuBefore) / run.answered;
    const [statements, commits, walBytes] = this.#counters().map(
      (count, index) => (count - before[index]) / run.answered,
    );
    return { ...run, statements, commits, walBytes, databaseCpu };
  }

  /** Only a transaction that writes takes a number. */
  #counters() {
    const row = this.#ask(`
      SELECT sum(calls), pg_current_xact_id(), pg_current_wal_insert_lsn() - '0/0'
      FROM bench.pg_stat_statements`);
    return row.split("|").map(Number);
  }

  /** @param {string} sql */
  #ask(sql) {
    return execFileSync("psql", ["-XAtq", "-c", sql, this.#url], { encoding: "utf8" });
  }
}
