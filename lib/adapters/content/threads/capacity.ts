import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { MIB } from '../layers/limits.ts';

/** The main thread feeds all the workers, and can't keep more than this many busy. */
const MOST_THREADS = 8;
/** RESERVED_BYTES is set aside for the main thread and one large object. Each worker then needs THREAD_BYTES. */
const RESERVED_BYTES = 320 * MIB;
const THREAD_BYTES = 80 * MIB;

interface Machine {
  cores: number;
  /** As cgroup v2 writes it: the CPU time allowed, or `max`, and its period. */
  cpuLimit: string;
  memoryBytes: number;
}

export function threadsFor({ cores, cpuLimit, memoryBytes }: Machine): number {
  const [quota = 0, period = 0] = cpuLimit.trim().split(/\s+/).map(Number);
  const allowed = quota > 0 && period > 0 ? Math.ceil(quota / period) : cores;
  const fitting = Math.floor((memoryBytes - RESERVED_BYTES) / THREAD_BYTES);
  return Math.max(1, Math.min(cores, allowed, fitting, MOST_THREADS));
}

/**
 * Reads this machine's cores and limits. The cgroup is read too, because Node 20 counts the host's cores whatever the
 * container's CPU limit is.
 */
export function thisMachine(): Machine {
  return {
    cores: availableParallelism(),
    cpuLimit: cgroup('cpu.max') || `${cgroup('cpu/cpu.cfs_quota_us')} ${cgroup('cpu/cpu.cfs_period_us')}`,
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
  };
}

function cgroup(file: string): string {
  try {
    return readFileSync(`/sys/fs/cgroup/${file}`, 'utf8');
  } catch {
    return '';
  }
}
