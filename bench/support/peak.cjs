// Preloaded, this tells the parent the process's peak memory in MB. getrusage's would include the parent's own.
const { readFileSync, writeSync } = require('node:fs');

process.on('exit', () => {
  const kibibytes = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  writeSync(3, String((kibibytes * 1024) / 1e6));
});
