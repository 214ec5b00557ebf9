openapi: 3.0.3
info:
  title: Factcheck Desk
  version: '1'
  description: Submit claims with their evidence, read what the two detectors made
    of them, and record and publish people's decisions. The models advise; only `review`
    is a verdict of the desk.
paths:
  /api/v1/claims/:
    get:
      operationId: list_claims
      summary: List, filter or sync claims
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: Follow `next`, which holds it.
      - in: query
        name: external_id
        schema:
          type: string
          minLength: 1
        description: Finds the claim by the id of any of its repeats too.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: q
        schema:
          type: string
          maxLength: 2000
          minLength: 1
        description: Words that the claim must all hold.
      - in: query
        name: rating
        schema:
          type: string
          minLength: 1
        description: The slug of the rating in force.
      - in: query
        name: stage
        schema:
          enum:
          - open
          - awaiting_sign_off
          - decided
          - archived
          type: string
          x-spec-enum-id: 5911bfbf1cbb6dc2
          minLength: 1
      - in: query
        name: status
        schema:
          enum:
          - queued
          - running
          - done
          - partial
          - failed
          - not_analysed
          type: string
          x-spec-enum-id: fdacdf9609c6193f
          minLength: 1
      - in: query
        name: suggestion
        schema:
          enum:
          - 'true'
          - 'false'
          - not_enough_evidence
          - disputed
          type: string
          x-spec-enum-id: 4e82e23a11069356
          minLength: 1
      - in: query
        name: tag
        schema:
          type: string
          minLength: 1
      - in: query
        name: updated_since
        schema:
          type: string
          format: date-time
        description: 'Only what changed at or after this time, oldest change first.
          Without it: newest first.'
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClaimSummaryPage'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
    post:
      operationId: submit_claim
      summary: Submit a claim
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClaim'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          description: A new claim, queued for analysis.
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          description: An exact repeat. Its new evidence joined this claim.
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `submit`.'
  /api/v1/claims/batch/:
    post:
      operationId: submit_claims
      description: |-
        Each claim is accepted or refused on its own, so read every result.

        Scope: `submit`.
      summary: Submit many claims
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchResults'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/similar/:
    get:
      operationId: find_similar_claims
      summary: Find claims like a text
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 50
          minimum: 1
          default: 10
      - in: query
        name: text
        schema:
          type: string
          maxLength: 2000
          minLength: 1
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
    post:
      operationId: find_similar_claims_by_body
      summary: Find claims like a text that is too long for an address
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SimilarBody'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
  /api/v1/claims/{claim_id}/:
    get:
      operationId: get_claim
      summary: Read a claim
      parameters:
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
  /api/v1/claims/{claim_id}/evidence/:
    get:
      operationId: list_evidence
      summary: Read a claim's evidence
      parameters:
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvidenceList'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
    post:
      operationId: add_evidence
      description: |-
        Answers with the items that were new: 201, or 200 if there were none. The claim is analysed again.

        Scope: `read` and `submit`.
      summary: Add evidence
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoreEvidence'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvidenceList'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvidenceList'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/evidence/{number}/:
    get:
      operationId: get_evidence
      summary: Read one item of evidence
      parameters:
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
  /api/v1/claims/{claim_id}/evidence/{number}/exclude/:
    post:
      operationId: exclude_evidence
      description: |-
        The claim is analysed again.

        Scope: `read` and `submit`.
      summary: Take an item out of the analysis
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Exclusion'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/evidence/{number}/include/:
    post:
      operationId: include_evidence
      description: |-
        The claim is analysed again.

        Scope: `read` and `submit`.
      summary: Put an excluded item back
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/evidence/{number}/refetch/:
    post:
      operationId: refetch_evidence
      description: |-
        The claim is analysed again.

        Scope: `read` and `submit`.
      summary: Fetch a link again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/evidence/{number}/paste/:
    post:
      operationId: paste_evidence
      description: |-
        The claim is analysed again.

        Scope: `read` and `submit`.
      summary: Give the text of a page that the desk cannot read
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PastedText'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/runs/:
    get:
      operationId: list_runs
      summary: List a claim's runs, newest first
      parameters:
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: Follow `next`, which holds it.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunSummaryPage'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
    post:
      operationId: run_again
      description: |-
        A run that has nothing to show yet is reused.

        Scope: `read` and `submit`.
      summary: Analyse a claim again
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunSummary'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/runs/{number}/:
    get:
      operationId: get_run
      summary: Read a run, with its scores and steps
      parameters:
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
  /api/v1/claims/{claim_id}/reviews/:
    get:
      operationId: list_reviews
      summary: List the versions of a claim's decision, newest first
      parameters:
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: Follow `next`, which holds it.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewPage'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
    post:
      operationId: decide
      description: |-
        It is in force at once, unless the desk requires sign-off. The token's owner is its author.

        Scope: `read` and `review`.
      summary: Record a decision or a correction
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReview'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/reviews/{version}/sign-off/:
    post:
      operationId: sign_off
      description: |-
        For an editor or admin who did not write the version.

        Scope: `read` and `review`.
      summary: Approve a version, or send it back
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: Any unique text. A retry with the same key and body gets the
          first answer, for 24 hours.
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: version
        schema:
          type: integer
        required: true
      tags:
      - claims
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSignOff'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: The Idempotency-Key was used for a different request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/claims/{claim_id}/claim-review/:
    get:
      operationId: get_claim_review
      summary: Read a decision as ClaimReview
      parameters:
      - in: path
        name: claim_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - claims
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
                description: A schema.org ClaimReview, as JSON-LD. Its `identifier`
                  is the claim's id.
                required:
                - '@context'
                - '@type'
                - identifier
                - url
                - claimReviewed
                - reviewRating
                - author
                - datePublished
                additionalProperties: true
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
  /api/v1/claim-reviews/:
    get:
      operationId: list_claim_reviews
      summary: List or sync all signed decisions as ClaimReview
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: Follow `next`, which holds it.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: updated_since
        schema:
          type: string
          format: date-time
        description: 'Only what changed at or after this time, oldest change first.
          Without it: newest first.'
      tags:
      - claim-reviews
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClaimReviewPage'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
  /api/v1/ratings/:
    get:
      operationId: list_ratings
      summary: Read the desk's rating scale
      tags:
      - ratings
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scale'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `read`.'
  /api/v1/experiences/:
    get:
      operationId: list_experiences
      summary: List experiences, newest first
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
        description: Follow `next`, which holds it.
      - in: query
        name: family
        schema:
          type: string
          format: uuid
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: q
        schema:
          type: string
          maxLength: 2000
          minLength: 1
        description: Words in the claim or the lesson.
      - in: query
        name: state
        schema:
          enum:
          - draft
          - approved
          - suspended
          - retired
          type: string
          x-spec-enum-id: bb9034a0011a9d2f
          minLength: 1
      tags:
      - experiences
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExperiencePage'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `experiences`.'
    post:
      operationId: write_experience
      summary: Write an experience, as a draft
      tags:
      - experiences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewExperience'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Experience'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `experiences`.'
  /api/v1/experiences/{experience_id}/:
    get:
      operationId: get_experience
      summary: Read an experience
      parameters:
      - in: path
        name: experience_id
        schema:
          type: integer
        required: true
      tags:
      - experiences
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Experience'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `experiences`.'
  /api/v1/experiences/{experience_id}/revise/:
    post:
      operationId: revise_experience
      description: |-
        The new version has an id of its own. An approved one stays in use until the new one is approved.

        Scope: `experiences`.
      summary: Write its next version, as a draft
      parameters:
      - in: path
        name: experience_id
        schema:
          type: integer
        required: true
      tags:
      - experiences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewExperience'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Experience'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/experiences/{experience_id}/approve/:
    post:
      operationId: approve_experience
      summary: Put it in use
      parameters:
      - in: path
        name: experience_id
        schema:
          type: integer
        required: true
      tags:
      - experiences
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Experience'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `experiences`.'
  /api/v1/experiences/{experience_id}/retire/:
    post:
      operationId: retire_experience
      summary: Take it out of use
      parameters:
      - in: path
        name: experience_id
        schema:
          type: integer
        required: true
      tags:
      - experiences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Retirement'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Experience'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `experiences`.'
  /api/v1/experiences/{experience_id}/merge/:
    post:
      operationId: merge_experiences
      summary: Retire others in its favour
      parameters:
      - in: path
        name: experience_id
        schema:
          type: integer
        required: true
      tags:
      - experiences
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Merge'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Experience'
          description: ''
        '400':
          description: A field, parameter or header is wrong. `errors` names it.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: The token is missing, unknown, expired or revoked.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: The token's scopes or its owner's role do not allow this.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: This no longer fits the state of things, mostly because somebody
            else was first.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: The body is too large.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: The body is not JSON.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too many requests. Wait for as many seconds as `Retry-After`
            says.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      description: 'Scope: `experiences`.'
components:
  schemas:
    Agreement:
      type: object
      properties:
        first:
          type: integer
          description: An evidence's number.
        second:
          type: integer
          description: An evidence's number.
        strength:
          type: number
          format: double
          description: From -1, they contradict each other, to 1, they agree.
        is_copy:
          type: boolean
      required:
      - first
      - is_copy
      - second
      - strength
    Batch:
      type: object
      properties:
        claims:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/NewClaim'
            nullable: true
          maxItems: 100
          minItems: 1
      required:
      - claims
    BatchResult:
      type: object
      properties:
        status:
          enum:
          - 200
          - 201
          - 400
          type: integer
          x-spec-enum-id: eb89e51b0c264eb6
          description: What `POST /claims/` would have answered.
        id:
          type: string
          format: uuid
          nullable: true
        error:
          allOf:
          - $ref: '#/components/schemas/Problem'
          nullable: true
      required:
      - error
      - id
      - status
    BatchResults:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BatchResult'
          description: In the order of `claims`.
      required:
      - results
    Claim:
      type: object
      description: A claim without its evidence.
      properties:
        id:
          type: string
          format: uuid
        text:
          type: string
        claimant:
          type: string
          nullable: true
        claim_date:
          type: string
          format: date
          nullable: true
        external_id:
          type: string
          nullable: true
          description: The first that was given.
        external_ids:
          type: array
          items:
            type: string
          description: Those of its repeats too.
        status:
          enum:
          - queued
          - running
          - done
          - partial
          - failed
          - not_analysed
          type: string
          x-spec-enum-id: fdacdf9609c6193f
          description: The machines' progress.
        stage:
          enum:
          - open
          - awaiting_sign_off
          - decided
          - archived
          type: string
          x-spec-enum-id: 5911bfbf1cbb6dc2
          description: The people's progress.
        suggestion:
          allOf:
          - $ref: '#/components/schemas/Suggestion'
          nullable: true
        ecfend:
          allOf:
          - $ref: '#/components/schemas/Ecfend'
          nullable: true
        roe_fnd:
          allOf:
          - $ref: '#/components/schemas/RoeFnd'
          nullable: true
        roe_fnd_note:
          type: string
          nullable: true
          description: Why the reasoned analysis waits, or did not run.
        run:
          type: integer
          nullable: true
          description: The latest run's number.
        review:
          allOf:
          - $ref: '#/components/schemas/Review'
          nullable: true
          description: The desk's decision in force.
        imported_review:
          allOf:
          - $ref: '#/components/schemas/Review'
          nullable: true
          description: A verdict read from a file, until the desk has its own.
        latest_review_version:
          type: integer
          description: Signed or not; 0 when there is none.
        tags:
          type: array
          items:
            type: string
        times_submitted:
          type: integer
        is_sample:
          type: boolean
          description: One of the fictional claims that come with the desk.
        page_url:
          type: string
          readOnly: true
          description: Where a moderator works on it.
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
      required:
      - claim_date
      - claimant
      - created_at
      - ecfend
      - evidence
      - external_id
      - external_ids
      - id
      - imported_review
      - is_sample
      - latest_review_version
      - page_url
      - review
      - roe_fnd
      - roe_fnd_note
      - run
      - stage
      - status
      - suggestion
      - tags
      - text
      - times_submitted
      - updated_at
    ClaimReviewPage:
      type: object
      properties:
        next:
          type: string
          format: uri
          nullable: true
          description: The next page. Null on the last.
        next_updated_since:
          type: string
          format: date-time
          description: After the last page, keep this as the next sync's `updated_since`.
        results:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: schema.org ClaimReviews, as JSON-LD.
      required:
      - next
      - next_updated_since
      - results
    ClaimSummary:
      type: object
      description: A claim without its evidence.
      properties:
        id:
          type: string
          format: uuid
        text:
          type: string
        claimant:
          type: string
          nullable: true
        claim_date:
          type: string
          format: date
          nullable: true
        external_id:
          type: string
          nullable: true
          description: The first that was given.
        external_ids:
          type: array
          items:
            type: string
          description: Those of its repeats too.
        status:
          enum:
          - queued
          - running
          - done
          - partial
          - failed
          - not_analysed
          type: string
          x-spec-enum-id: fdacdf9609c6193f
          description: The machines' progress.
        stage:
          enum:
          - open
          - awaiting_sign_off
          - decided
          - archived
          type: string
          x-spec-enum-id: 5911bfbf1cbb6dc2
          description: The people's progress.
        suggestion:
          allOf:
          - $ref: '#/components/schemas/Suggestion'
          nullable: true
        ecfend:
          allOf:
          - $ref: '#/components/schemas/Ecfend'
          nullable: true
        roe_fnd:
          allOf:
          - $ref: '#/components/schemas/RoeFnd'
          nullable: true
        roe_fnd_note:
          type: string
          nullable: true
          description: Why the reasoned analysis waits, or did not run.
        run:
          type: integer
          nullable: true
          description: The latest run's number.
        review:
          allOf:
          - $ref: '#/components/schemas/Review'
          nullable: true
          description: The desk's decision in force.
        imported_review:
          allOf:
          - $ref: '#/components/schemas/Review'
          nullable: true
          description: A verdict read from a file, until the desk has its own.
        latest_review_version:
          type: integer
          description: Signed or not; 0 when there is none.
        tags:
          type: array
          items:
            type: string
        times_submitted:
          type: integer
        is_sample:
          type: boolean
          description: One of the fictional claims that come with the desk.
        page_url:
          type: string
          readOnly: true
          description: Where a moderator works on it.
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
      required:
      - claim_date
      - claimant
      - created_at
      - ecfend
      - external_id
      - external_ids
      - id
      - imported_review
      - is_sample
      - latest_review_version
      - page_url
      - review
      - roe_fnd
      - roe_fnd_note
      - run
      - stage
      - status
      - suggestion
      - tags
      - text
      - times_submitted
      - updated_at
    ClaimSummaryPage:
      type: object
      properties:
        next:
          type: string
          format: uri
          nullable: true
          description: The next page. Null on the last.
        next_updated_since:
          type: string
          format: date-time
          description: After the last page, keep this as the next sync's `updated_since`.
        results:
          type: array
          items:
            $ref: '#/components/schemas/ClaimSummary'
      required:
      - next
      - next_updated_since
      - results
    Ecfend:
      type: object
      description: The evidence check.
      properties:
        verdict:
          enum:
          - 'true'
          - 'false'
          - not_enough_evidence
          - disputed
          - null
          type: string
          x-spec-enum-id: 4e82e23a11069356
          nullable: true
        p_true:
          type: number
          format: double
          nullable: true
          description: The model's probability that the claim is true.
        error:
          type: string
          nullable: true
        notes:
          type: array
          items:
            type: string
          description: Caveats to show.
        unreadable:
          type: boolean
          description: The model cannot read the language.
        agreements:
          type: array
          items:
            $ref: '#/components/schemas/Agreement'
        model:
          type: string
          nullable: true
      required:
      - agreements
      - error
      - model
      - notes
      - p_true
      - unreadable
      - verdict
    Evidence:
      type: object
      description: An item of evidence, with its score in the claim's latest run.
      properties:
        number:
          type: integer
          description: What analyses cite. It never changes.
        kind:
          enum:
          - url
          - text
          - file
          type: string
          x-spec-enum-id: 784c56b6677f7c27
        url:
          type: string
          nullable: true
        file_name:
          type: string
          nullable: true
        source:
          type: string
          nullable: true
          description: The registered domain, or the name that was given.
        status:
          enum:
          - pending
          - fetched
          - failed
          type: string
          x-spec-enum-id: 62376d1a43e85108
        failure:
          type: string
          nullable: true
          description: The kind of `error`, such as not_found, login_required or timed_out.
        error:
          type: string
          nullable: true
          description: Why the newest attempt to read it failed. An earlier text stays
            in use.
        title:
          type: string
          nullable: true
        published:
          type: string
          format: date
          nullable: true
        text:
          type: string
          nullable: true
          description: The whole extracted text.
        read_at:
          type: string
          format: date-time
          nullable: true
        found_by:
          type: string
          nullable: true
          description: The search provider, if no person added it.
        exclusion_reason:
          type: string
          nullable: true
          description: Set when a person took it out of the analysis.
        passage:
          type: string
          nullable: true
          description: The part of the text that was scored.
        credibility:
          type: number
          format: double
          nullable: true
          description: From 0 to 1, for this claim alone.
        stance:
          enum:
          - supports
          - refutes
          - neutral
          - null
          type: string
          x-spec-enum-id: cecaa9e0c7954fa3
          nullable: true
        reason:
          type: string
          nullable: true
          description: Why the credibility is what it is, in plain words.
        p_true_without:
          type: number
          format: double
          nullable: true
          description: '`ecfend.p_true` with this item left out.'
        verdict_without:
          enum:
          - 'true'
          - 'false'
          - not_enough_evidence
          - disputed
          - null
          type: string
          x-spec-enum-id: 4e82e23a11069356
          nullable: true
          description: '`ecfend.verdict` with this item left out.'
      required:
      - credibility
      - error
      - exclusion_reason
      - failure
      - file_name
      - found_by
      - kind
      - number
      - p_true_without
      - passage
      - published
      - read_at
      - reason
      - source
      - stance
      - status
      - text
      - title
      - url
      - verdict_without
    EvidenceList:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
      required:
      - results
    Exclusion:
      type: object
      properties:
        reason:
          type: string
          maxLength: 20000
      required:
      - reason
    Experience:
      type: object
      description: One version of a lesson. Only an approved one is recalled.
      properties:
        id:
          type: integer
        family:
          type: string
          format: uuid
          description: Shared by the versions of one lesson.
        version:
          type: integer
        claim_text:
          type: string
        lesson:
          type: string
        state:
          enum:
          - draft
          - approved
          - suspended
          - retired
          type: string
          x-spec-enum-id: bb9034a0011a9d2f
        state_reason:
          type: string
          nullable: true
        origin:
          enum:
          - decision
          - file
          - hand
          - import
          type: string
          x-spec-enum-id: 671d653d1ecde92c
        source_claim:
          type: string
          format: uuid
          nullable: true
        merged_into:
          type: integer
          nullable: true
        times_used:
          type: integer
          description: Runs that recalled it.
        times_decided:
          type: integer
          description: Of those, runs that a person then decided as true or false.
        times_agreed:
          type: integer
          description: Of those, decisions that agreed with the Judger.
        created_at:
          type: string
          format: date-time
      required:
      - claim_text
      - created_at
      - family
      - id
      - lesson
      - merged_into
      - origin
      - source_claim
      - state
      - state_reason
      - times_agreed
      - times_decided
      - times_used
      - version
    ExperiencePage:
      type: object
      properties:
        next:
          type: string
          format: uri
          nullable: true
          description: The next page. Null on the last.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Experience'
      required:
      - next
      - results
    Match:
      type: object
      properties:
        id:
          type: string
          format: uuid
        external_id:
          type: string
          nullable: true
        text:
          type: string
        score:
          type: number
          format: double
          description: 'Likeness from 0 to 1. A claim''s opposite scores high too:
            see `differs`.'
        differs:
          type: array
          items:
            enum:
            - negation
            - number
            - date
            - name
            type: string
            x-spec-enum-id: 6fc2943ea1439895
          description: How the two differ, in ways that can turn a verdict round.
      required:
      - differs
      - external_id
      - id
      - score
      - text
    Matches:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Match'
          description: Best first.
      required:
      - results
    Merge:
      type: object
      properties:
        others:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100
          minItems: 1
      required:
      - others
    MoreEvidence:
      type: object
      properties:
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/NewEvidence'
          maxItems: 100
          minItems: 1
      required:
      - evidence
    NewClaim:
      type: object
      properties:
        text:
          type: string
          maxLength: 2000
        claimant:
          type: string
          nullable: true
          description: Who said it.
          maxLength: 200
        claim_date:
          type: string
          format: date
          nullable: true
          description: When it was said.
        external_id:
          oneOf:
          - type: string
            maxLength: 200
            nullable: true
          - type: integer
          nullable: true
          description: Your own id for the claim. It is given back as a string.
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/NewEvidence'
          maxItems: 100
      required:
      - text
    NewEvidence:
      type: object
      description: A `url` to fetch, or a `text`. A `url` that comes with its `text`
        is not fetched.
      properties:
        url:
          type: string
          nullable: true
          maxLength: 2000
        text:
          type: string
          nullable: true
          maxLength: 500000
        source:
          type: string
          nullable: true
          description: Where a text is from.
          maxLength: 2000
        title:
          type: string
          nullable: true
          maxLength: 2000
        published:
          type: string
          format: date
          nullable: true
    NewExperience:
      type: object
      properties:
        claim_text:
          type: string
          description: A claim of the kind that the lesson is for.
          maxLength: 2000
        lesson:
          type: string
          maxLength: 4000
      required:
      - claim_text
      - lesson
    NewReview:
      type: object
      properties:
        rating:
          type: string
          description: The slug of a rating.
          maxLength: 200
        explanation:
          type: string
          nullable: true
          maxLength: 20000
        correction_note:
          type: string
          nullable: true
          description: Required once the claim is decided.
          maxLength: 20000
        seen_version:
          type: integer
          minimum: 0
          default: 0
          description: 'The claim''s `latest_review_version` when the author read
            it. If there is a newer one: 409.'
        run:
          type: integer
          minimum: 1
          nullable: true
          description: 'The run that the author saw. Default: the latest.'
      required:
      - rating
    NewSignOff:
      type: object
      properties:
        approved:
          type: boolean
        note:
          type: string
          nullable: true
          description: Required to send the version back.
          maxLength: 20000
      required:
      - approved
    PastedText:
      type: object
      properties:
        text:
          type: string
          maxLength: 500000
      required:
      - text
    Problem:
      type: object
      description: RFC 9457 problem details.
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: What went wrong, for a person to read.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: Messages by the name of the field, parameter or header. Empty
            when none is to blame.
      required:
      - detail
      - errors
      - status
      - title
      - type
    Rating:
      type: object
      description: One step of the desk's own scale.
      properties:
        slug:
          type: string
        label:
          type: string
        truth:
          enum:
          - 'true'
          - 'false'
          - neither
          type: string
          x-spec-enum-id: 74f4f5ebbdafa132
        is_active:
          type: boolean
          description: Whether a new decision may use it.
      required:
      - is_active
      - label
      - slug
      - truth
    Retirement:
      type: object
      properties:
        reason:
          type: string
          nullable: true
          maxLength: 20000
    Review:
      type: object
      description: One version of a person's decision.
      properties:
        version:
          type: integer
        rating:
          type: string
        rating_label:
          type: string
        explanation:
          type: string
          nullable: true
        correction_note:
          type: string
          nullable: true
        author:
          type: string
          nullable: true
        is_imported:
          type: boolean
          description: Read from a file, so never published.
        needs_sign_off:
          type: boolean
        sign_off:
          allOf:
          - $ref: '#/components/schemas/SignOff'
          nullable: true
        signed_at:
          type: string
          format: date-time
          nullable: true
          description: When this version came into force.
        created_at:
          type: string
          format: date-time
      required:
      - author
      - correction_note
      - created_at
      - explanation
      - is_imported
      - needs_sign_off
      - rating
      - rating_label
      - sign_off
      - signed_at
      - version
    ReviewPage:
      type: object
      properties:
        next:
          type: string
          format: uri
          nullable: true
          description: The next page. Null on the last.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Review'
      required:
      - next
      - results
    RoeFnd:
      type: object
      description: The language model's reasoned analysis.
      properties:
        verdict:
          enum:
          - 'true'
          - 'false'
          - not_enough_evidence
          - disputed
          - null
          type: string
          x-spec-enum-id: 4e82e23a11069356
          nullable: true
        rationale:
          type: string
          nullable: true
        error:
          type: string
          nullable: true
        grounded:
          type: boolean
          description: A quote was found in the evidence.
        model:
          type: string
          nullable: true
        is_small_model:
          type: boolean
        prompt_version:
          type: string
          nullable: true
      required:
      - error
      - grounded
      - is_small_model
      - model
      - prompt_version
      - rationale
      - verdict
    Run:
      type: object
      description: One pass of both detectors over a claim's evidence.
      properties:
        number:
          type: integer
        stage:
          enum:
          - fetching
          - scoring
          - reasoning
          - finished
          - superseded
          type: string
          x-spec-enum-id: e911478dc79ca704
        suggestion:
          allOf:
          - $ref: '#/components/schemas/Suggestion'
          nullable: true
        ecfend:
          allOf:
          - $ref: '#/components/schemas/Ecfend'
          nullable: true
        roe_fnd:
          allOf:
          - $ref: '#/components/schemas/RoeFnd'
          nullable: true
        roe_fnd_note:
          type: string
          nullable: true
          description: Why the reasoned analysis waits, or did not run.
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
          nullable: true
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Score'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
      required:
      - created_at
      - ecfend
      - finished_at
      - number
      - roe_fnd
      - roe_fnd_note
      - scores
      - stage
      - steps
      - suggestion
    RunSummary:
      type: object
      description: One pass of both detectors over a claim's evidence.
      properties:
        number:
          type: integer
        stage:
          enum:
          - fetching
          - scoring
          - reasoning
          - finished
          - superseded
          type: string
          x-spec-enum-id: e911478dc79ca704
        suggestion:
          allOf:
          - $ref: '#/components/schemas/Suggestion'
          nullable: true
        ecfend:
          allOf:
          - $ref: '#/components/schemas/Ecfend'
          nullable: true
        roe_fnd:
          allOf:
          - $ref: '#/components/schemas/RoeFnd'
          nullable: true
        roe_fnd_note:
          type: string
          nullable: true
          description: Why the reasoned analysis waits, or did not run.
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
          nullable: true
      required:
      - created_at
      - ecfend
      - finished_at
      - number
      - roe_fnd
      - roe_fnd_note
      - stage
      - suggestion
    RunSummaryPage:
      type: object
      properties:
        next:
          type: string
          format: uri
          nullable: true
          description: The next page. Null on the last.
        results:
          type: array
          items:
            $ref: '#/components/schemas/RunSummary'
      required:
      - next
      - results
    Scale:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
      required:
      - results
    Score:
      type: object
      properties:
        passage:
          type: string
          nullable: true
          description: The part of the text that was scored.
        credibility:
          type: number
          format: double
          nullable: true
          description: From 0 to 1, for this claim alone.
        stance:
          enum:
          - supports
          - refutes
          - neutral
          - null
          type: string
          x-spec-enum-id: cecaa9e0c7954fa3
          nullable: true
        reason:
          type: string
          nullable: true
          description: Why the credibility is what it is, in plain words.
        p_true_without:
          type: number
          format: double
          nullable: true
          description: '`ecfend.p_true` with this item left out.'
        verdict_without:
          enum:
          - 'true'
          - 'false'
          - not_enough_evidence
          - disputed
          - null
          type: string
          x-spec-enum-id: 4e82e23a11069356
          nullable: true
          description: '`ecfend.verdict` with this item left out.'
        evidence:
          type: integer
          description: The evidence's number.
      required:
      - credibility
      - evidence
      - p_true_without
      - passage
      - reason
      - stance
      - verdict_without
    SignOff:
      type: object
      properties:
        editor:
          type: string
        approved:
          type: boolean
        note:
          type: string
          nullable: true
        created_at:
          type: string
          format: date-time
      required:
      - approved
      - created_at
      - editor
      - note
    SimilarBody:
      type: object
      properties:
        text:
          type: string
          maxLength: 2000
        limit:
          type: integer
          maximum: 50
          minimum: 1
          default: 10
      required:
      - text
    Step:
      type: object
      description: One agent's finished work.
      properties:
        name:
          type: string
          description: Such as analyst, opposing_analyst, advisor, judger or search_1.
        output:
          type: object
          additionalProperties: {}
          description: 'Analysts: `verdict`, `analysis`, `citations`. Advisor: `advice`,
            `experiences`. Judger: `verdict`, `rationale`. Searches: `queries`.'
        model:
          type: string
          nullable: true
        prompt_tokens:
          type: integer
        completion_tokens:
          type: integer
        seconds:
          type: number
          format: double
        created_at:
          type: string
          format: date-time
      required:
      - completion_tokens
      - created_at
      - model
      - name
      - output
      - prompt_tokens
      - seconds
    Suggestion:
      type: object
      description: Both detectors' results, combined. It is advice, and can change
        until the analysis ends.
      properties:
        verdict:
          enum:
          - 'true'
          - 'false'
          - not_enough_evidence
          - disputed
          type: string
          x-spec-enum-id: 4e82e23a11069356
        reason:
          type: string
      required:
      - reason
      - verdict
  securitySchemes:
    token:
      type: http
      scheme: bearer
