// Puts what went wrong, such as a missing model, on the page.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, ({ error, reason, message }) => {
    document.querySelector("p").textContent = (error ?? reason)?.message ?? message;
  });
}
