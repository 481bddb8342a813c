for (const link of document.querySelectorAll("a[download]")) {
  link.href = `data:text/plain,${encodeURIComponent(link.closest("details").querySelector("pre").textContent)}`;
}
startRouter();
