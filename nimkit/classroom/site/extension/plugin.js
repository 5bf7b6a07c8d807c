// A JupyterLab extension, for what a server would otherwise see to.

(() => {
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const STATE = "application/vnd.jupyter.widget-state+json";
  const RUN_IT = "To see this widget, run the cells above it, then this one.";
  const TWO_TABS =
    "This site is already open in another tab. Work there, or close it and this tab will start.";
  const FOR_FINGERS = `@media (any-pointer: coarse) {
    .jp-NotebookPanel > .jp-NotebookPanel-toolbar { min-height: 48px !important; }
    .jp-NotebookPanel-toolbar .jp-ToolbarButtonComponent { min-width: 44px; height: 44px; }
    .jp-NotebookPanel-toolbar .jp-ToolbarButtonComponent-label { font-size: 16px; }
  }`;
  const SITE = new URL("../../", document.currentScript.src).href;

  // Tabs share one storage, so Jupyter starts in a second tab only when the first has closed.
  function waitForOtherTabs() {
    if (!navigator.locks) return null; // without https
    const notice = document.createElement("dialog");
    notice.textContent = TWO_TABS;
    notice.style.cssText = "max-width: 24em; padding: 1.5em; font: 24px/1.4 system-ui, sans-serif";
    const soon = setTimeout(() => document.body.appendChild(notice).showModal(), 500);
    return new Promise((start) => {
      navigator.locks.request(SITE, () => {
        clearTimeout(soon);
        notice.remove();
        start();
        return new Promise(() => {}); // hold the lock for as long as this tab is open
      });
    });
  }

  // This and `beforeOpening` are as in commands/server.py.
  function useStills(notebook, butFor) {
    for (const { data } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
      if (!data?.[VIEW] || data[VIEW].model_id in butFor) continue;
      delete data[VIEW];
      if (Object.keys(data).every((kind) => kind === "text/plain")) data["text/plain"] = RUN_IT;
    }
  }

  const widgetStates = (notebook) => notebook.metadata?.widgets?.[STATE]?.state ?? {};

  async function beforeOpening(notebook, addProgress) {
    const pages = Object.values(widgetStates(notebook)).map((widget) => widget.state?.state);
    const old = pages.filter((page) => page?.kernel && page.progress);
    useStills(notebook, old.length ? {} : widgetStates(notebook));
    if (!old.length) return;
    const workedOn = old.filter((page) => page.progress !== "null");
    await addProgress(workedOn.map((page) => [page.identity, JSON.parse(page.progress)]));
    delete notebook.metadata.widgets;
  }

  function hookIntoFiles(contents) {
    const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];

    async function addProgress(path, entries) {
      const [folder, file] = [".nimkit", ".nimkit/$&.json"].map((to) => path.replace(/[^/]*$/, to));
      await get(folder).catch(() => save(folder, { type: "directory" }));
      const asText = { type: "file", format: "text" };
      const held = await get(file, { ...asText, content: true }).catch(() => ({ content: "{}" }));
      const merged = { ...Object.fromEntries(entries), ...JSON.parse(held.content) };
      await save(file, { ...asText, content: JSON.stringify(merged) });
    }

    contents.get = async (path, options) => {
      const model = await get(path, options);
      if (model.content?.cells) {
        await beforeOpening(model.content, (all) => addProgress(path, all)).catch(console.error);
      }
      return model;
    };
    contents.save = (path, model) => {
      if (!model?.content?.cells) return save(path, model);
      const content = structuredClone(model.content); // the open notebook keeps its widgets
      useStills(content, widgetStates(content));
      return save(path, { ...model, content });
    };
  }

  function mendKernel(app, kernel, context) {
    // A server would tell the kernel which notebook it runs. See pyodide/kernel.py.
    const execute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, dispose, metadata) => {
      const run = execute(content, dispose, { ...metadata, notebook: `/drive/${context.localPath}` });
      // A tablet may close the tab without asking, so save as soon as the cell has its output.
      const save = () => context.model.dirty && context.save().catch(console.error);
      run.done.then(() => setTimeout(save), () => {});
      return run;
    };
    // Saved widget state waits until the kernel has listed its widgets, which this one never does.
    kernel.requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
    // Nothing but a restart stops it, so offer that.
    kernel.interrupt = async () => {
      if (kernel.status === "busy") await app.commands.execute("kernelmenu:restart");
    };
  }

  // Jupyter would download the last saved file. This is the notebook as it is on the screen, so it
  // also works when the browser's storage is full.
  function download(context) {
    const notebook = structuredClone(context.model.toJSON());
    useStills(notebook, widgetStates(notebook));
    const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/octet-stream" });
    const link = document.createElement("a");
    [link.href, link.download] = [URL.createObjectURL(file), context.localPath.split("/").pop()];
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 600_000); // a browser may ask first
  }

  // Jupyter takes two saves at once for a change by somebody else.
  function saveInTurn(context) {
    const save = context.save.bind(context);
    let [last, waiting] = [Promise.resolve(), null];
    const start = () => {
      waiting = null;
      return save();
    };
    context.save = () => (waiting ??= last = last.then(start, start));
  }

  function activate(app) {
    document.head.appendChild(document.createElement("style")).textContent = FOR_FINGERS;
    navigator.storage?.persist?.(); // or the browser may clear it to make room
    hookIntoFiles(app.serviceManager.contents);
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(_, context) {
        saveInTurn(context);
        context.download = async () => download(context);
        context.sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
          if (kernel) mendKernel(app, kernel, context);
        });
      },
    });
  }

  const plugin = { id: "nimkit:site", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).nimkit = {
    init() {},
    async get() {
      await waitForOtherTabs();
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
