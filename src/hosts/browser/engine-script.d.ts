/** The build bundles `engine-thread.ts` into one script, and offers its text under this name. */
declare module 'engine-script' {
  const script: string;
  export default script;
}
