/** Vite bundles a module that is imported this way into a string, and starts it as a worker. */
declare module '*?worker&inline' {
  const InlineWorker: new () => Worker;
  export default InlineWorker;
}
