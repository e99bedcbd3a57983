// Shares workers between sandboxes. A sandbox that runs nothing is only its files, which the page
// holds, so it can give its worker up to another.

import type { Runtime } from './assets.ts';
import { Thread } from './thread.ts';

export interface Tenant {
  /** `running` lasts for as long as a job or terminal does, whereas `busy` is about to end. */
  readonly state: 'idle' | 'busy' | 'running';
  /** Tells an idle tenant that its thread is no longer its own. */
  evict(): void;
}

interface Lease {
  tenant?: Tenant;
  thread: Promise<Thread>;
}

/** How many workers are kept besides those that are running something. */
const spareLimit = 2;

/** The longest idle comes first. */
const leases = new Set<Lease>();
let waiting: (() => void)[] = [];

const leaseOf = (tenant: Tenant) => [...leases].find((lease) => lease.tenant === tenant);
const spares = () => [...leases].filter(({ tenant }) => tenant?.state !== 'running');
const vacant = () => [...leases].find(({ tenant }) => !tenant);
const longestIdle = () => [...leases].find(({ tenant }) => tenant?.state === 'idle');

/** Starts a worker for the first sandbox while the wasm is still on its way. If that fails, the sandbox finds out why. */
export function prepare(runtime: Runtime): void {
  const lease = { thread: Thread.start(runtime) };
  leases.add(lease);
  lease.thread.then(
    (thread) => thread.setAwaited(false),
    () => leases.delete(lease),
  );
}

export async function acquire(tenant: Tenant, runtime: Runtime): Promise<Thread> {
  let lease = vacant();
  while (!lease) {
    if (spares().length < spareLimit) lease = { thread: Thread.start(runtime) };
    else lease = vacant() ?? longestIdle();
    if (!lease) await new Promise<void>((wake) => waiting.push(wake));
  }
  lease.tenant?.evict();
  lease.tenant = tenant;
  leases.add(lease);
  const thread = await lease.thread.catch((error) => {
    discard(tenant);
    throw error;
  });
  if (!thread.dead) return thread;
  discard(tenant);
  return acquire(tenant, runtime);
}

/** To be called whenever a tenant's state has changed. */
export function stateChanged(tenant: Tenant): void {
  const lease = leaseOf(tenant);
  if (lease && leases.delete(lease)) leases.add(lease);
  rebalance();
}

/** Gives a tenant's thread back for others to use. */
export function release(tenant: Tenant): void {
  const lease = leaseOf(tenant);
  if (lease) lease.tenant = undefined;
  rebalance();
}

/** Forgets a tenant's thread, which is dead. */
export function discard(tenant: Tenant): void {
  const lease = leaseOf(tenant);
  if (lease) leases.delete(lease);
  rebalance();
}

function rebalance(): void {
  const surplus = spares().length > spareLimit && (vacant() ?? longestIdle());
  if (surplus) {
    surplus.tenant?.evict();
    leases.delete(surplus);
    surplus.thread.then((thread) => thread.terminate());
  }
  for (const wake of waiting) wake();
  waiting = [];
}
