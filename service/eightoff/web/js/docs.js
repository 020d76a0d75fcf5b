// Starts Swagger UI on /docs.

const root = new URL(".", location.href).href;

SwaggerUIBundle({
  url: `${root}openapi.yaml`,
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  validatorUrl: null,
  // Swagger UI sends calls to the host's root, but the service may be under a path prefix.
  requestInterceptor(request) {
    if (!request.loadSpec) request.url = request.url.replace(`${location.origin}/`, root);
    return request;
  },
});
