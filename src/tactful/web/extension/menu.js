// The context menu. Like the shortcut, it only opens the popup, which lends the extension that one tab.

chrome.runtime.onInstalled.addListener(() => {
  chrome.contextMenus.create({ id: "check", title: "Check the tone with Tactful", contexts: ["editable"] });
});
chrome.contextMenus.onClicked.addListener(() => chrome.action.openPopup());
