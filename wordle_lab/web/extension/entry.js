// JupyterLab loads a prebuilt extension as a "module federation" container. Writing that small
// interface by hand means that the rest is plain modules, with no Node build.
(() => {
  const here = document.currentScript.src;
  let sharedScope;

  async function shared(name) {
    const versions = Object.values(sharedScope[name]);
    const factory = await (versions.find((each) => each.loaded) ?? versions[0]).get();
    return factory();
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["wordle-lab"] = {
    init(scope) {
      sharedScope = scope;
    },
    async get() {
      const [{ createPlugin }, ...libraries] = await Promise.all([
        import(new URL("plugin.js", here)),
        ...["@lumino/widgets", "@jupyterlab/notebook", "@jupyterlab/rendermime"].map(shared),
      ]);
      const plugin = createPlugin(...libraries);
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
