const WIDGET_TYPE = "application/vnd.jupyter.widget-view+json";
const NO_WIDGETS = "This Jupyter can't show widgets. Install ipywidgets where it runs, and start it again.";

/** Returns a function that draws one of a notebook's ipywidgets outside it, in place of the last. */
export function widgetDrawer({ content: { rendermime } }, Widget) {
  let view;
  // Lumino attaches and detaches only what is in the document, and the dock may not be yet.
  return (id, node) => {
    if (view) document.body.append(view.node);
    view?.dispose();
    if (!rendermime.mimeTypes.includes(WIDGET_TYPE)) return node.replaceChildren(NO_WIDGETS);
    view = rendermime.createRenderer(WIDGET_TYPE);
    Widget.attach(view, document.body);
    node.replaceChildren(view.node);
    view.renderModel({ trusted: true, metadata: {}, data: { [WIDGET_TYPE]: { model_id: id } } });
  };
}
