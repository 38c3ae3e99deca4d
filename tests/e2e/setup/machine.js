import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";

// It runs the unit's own command. Caddy's reload fails while `caddy-refuses` exists. Just before that
// reload, setup and its children get the signal that the file `signal` names, as from their terminal.
const systemctl = `case "$*" in
  'restart bot24')
    if [ -s "$root/pid" ]; then
      kill "$(cat "$root/pid")"
      flock "$root/lock" true
    fi
    command=$(sed -n 's/^ExecStart=//p' "$root/etc/systemd/system/bot24.service" | sed "s| /etc/| $root/etc/|")
    cd "$root/var/lib/bot24" || exit 1
    setsid flock --no-fork "$root/lock" $command >"$root/journal" 2>&1 &
    echo $! >"$root/pid" ;;
  'enable --quiet caddy') [ ! -e "$root/signal" ] || kill -s "$(cat "$root/signal")" 0 ;;
  'reload-or-restart caddy') [ ! -e "$root/caddy-refuses" ] ;;
esac`;

/** A root with stand-ins for systemd and for the commands that would change this machine. */
export function standInMachine(t) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "bot24-")));
  const read = (path) => readFileSync(join(root, path), "utf8");
  for (const folder of ["run/systemd/system", "bin"]) mkdirSync(join(root, folder), { recursive: true });
  for (const file of ["pid", "commands"]) writeFileSync(join(root, file), "");
  const scripts = {
    systemctl,
    id: 'grep -q ^useradd "$root/commands"',
    caddy: 'grep -q "^apt-get install" "$root/commands"',
    journalctl: 'cat "$root/journal"',
    useradd: "",
    chown: "",
    "apt-get": "",
  };
  for (const [name, script] of Object.entries(scripts)) {
    const noted = `#!/bin/sh\nroot='${root}'\necho "${name} $*" >>"$root/commands"\n${script}\n`;
    writeFileSync(join(root, "bin", name), noted, { mode: 0o755 });
  }
  t.after(() => {
    if (read("pid")) process.kill(Number(read("pid")), "SIGKILL");
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  });
  return { root, read, env: { PATH: `${join(root, "bin")}:${process.env.PATH}` } };
}
