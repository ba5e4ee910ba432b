document.querySelector("#theme").addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  sessionStorage.setItem("millrace-theme", root.dataset.theme);
});
try {
  document.documentElement.dataset.theme = sessionStorage.getItem("millrace-theme") ?? "";
} catch {
  // A browser may give a file no storage. The page then follows the system.
}
