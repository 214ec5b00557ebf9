// Shows the API's schema. Swagger UI would otherwise send it to an outside validator.
"use strict";

const reference = document.getElementById("reference");
SwaggerUIBundle({ url: reference.dataset.schema, domNode: reference, deepLinking: true, validatorUrl: null });
