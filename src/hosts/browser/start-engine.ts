import script from 'engine-script';

/** What the page needs of a worker. */
export type Thread = Pick<Worker, 'onmessage' | 'onerror' | 'terminate'> & {
  postMessage(message: unknown, transfer: Transferable[]): void;
};

type Listener = (event: { readonly data: unknown }) => void;

/** For a host without workers, such as jsdom in a test: the same script on this thread, told that there is one core. */
function startHere(): Thread {
  let listener: Listener | undefined;
  const thread: Thread = {
    onmessage: null,
    onerror: null,
    postMessage: (data) => listener?.({ data }),
    terminate: () => {
      thread.onmessage = null;
    },
  };
  const scope = {
    addEventListener: (_: string, own: Listener): void => {
      listener = own;
    },
    postMessage: (data: unknown): void => (thread.onmessage as Listener | null)?.({ data }),
    navigator: { hardwareConcurrency: 1 },
  };
  new Function(...Object.keys(scope), script)(...Object.values(scope));
  return thread;
}

let address: string | undefined;

/** The script travels inside the library, so that no bundler has to be told about it. */
export function startEngine(): Thread {
  if (typeof Worker === 'undefined') return startHere();
  address ??= URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  return new Worker(address);
}
