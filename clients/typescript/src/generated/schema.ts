// Made from docs/openapi.json by `npm run generate`. Do not edit.

export interface paths {
    "/v1/summaries/{name}/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ingest
         * @description Takes all the items or none, and answers once they are committed.
         */
        post: operations["ingest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Summary
         * @description The items that best stand for the stream so far. `Accept: text/csv` also gives CSV.
         */
        get: operations["read_summary"];
        /**
         * Create Summary
         * @description Safe to repeat: the same spec again changes nothing.
         */
        put: operations["create_summary"];
        post?: never;
        /** Delete Summary */
        delete: operations["delete_summary"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Summaries */
        get: operations["list_summaries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Watch Summary
         * @description Each `data` is an entry as the list has it. A last event `deleted` may follow.
         */
        get: operations["watch_summary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sketch Ingest
         * @description Takes all the items or none, and answers once they are committed.
         */
        post: operations["sketch_ingest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Sketch
         * @description Its answers as they stand, with their bounds.
         *
         *     With `brief` it has only its outline and any `fitted.input`, for which no index is built.
         */
        get: operations["read_sketch"];
        /**
         * Create Sketch
         * @description Safe to repeat: the same spec again changes nothing.
         */
        put: operations["create_sketch"];
        post?: never;
        /** Delete Sketch */
        delete: operations["delete_sketch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Sketches */
        get: operations["list_sketches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Watch Sketch
         * @description Each `data` is an entry as the list has it. A last event `deleted` may follow.
         */
        get: operations["watch_sketch"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/private-summaries/{name}/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Private Summary Ingest
         * @description Takes all the items or none, and answers once they are committed.
         */
        post: operations["private_summary_ingest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/private-summaries/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Private Summary
         * @description Its spec, budget and latest releases. Ingesting changes none of it, nor the ETag.
         */
        get: operations["read_private_summary"];
        /**
         * Create Private Summary
         * @description Safe to repeat: the same spec again changes nothing.
         */
        put: operations["create_private_summary"];
        post?: never;
        /** Delete Private Summary */
        delete: operations["delete_private_summary"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/private-summaries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Private Summaries */
        get: operations["list_private_summaries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/private-summaries/{name}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Watch Private Summary
         * @description Each `data` is an entry as the list has it. A last event `deleted` may follow.
         */
        get: operations["watch_private_summary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Learner
         * @description Its progress, and once it is done its error and its 20 largest coefficients.
         */
        get: operations["read_learner"];
        /**
         * Create Learner
         * @description Safe to repeat: the same spec again changes nothing.
         */
        put: operations["create_learner"];
        post?: never;
        /** Delete Learner */
        delete: operations["delete_learner"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Learners */
        get: operations["list_learners"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners/{name}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Watch Learner
         * @description Each `data` is an entry as the list has it. A last event `deleted` may follow.
         */
        get: operations["watch_learner"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ingest File
         * @description Checks the whole file, so that a bad one adds nothing, and then commits it in pieces.
         */
        post: operations["ingest_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sketch Ingest File
         * @description Checks the whole file, so that a bad one adds nothing, and then commits it in pieces.
         */
        post: operations["sketch_ingest_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/private-summaries/{name}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Private Summary Ingest File
         * @description Checks the whole file, so that a bad one adds nothing, and then commits it in pieces.
         */
        post: operations["private_summary_ingest_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/items/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Erase
         * @description Removes every item whose id reads so from all that is stored.
         */
        delete: operations["erase"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reset
         * @description Forgets the stream. The spec, any pinned and known items, and Kafka's offsets stay.
         */
        post: operations["reset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/snapshot": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Snapshot
         * @description The whole state, for `PUT .../snapshot`, `POST .../merge` or `from_bytes`.
         */
        get: operations["export_snapshot"];
        /**
         * Import Snapshot
         * @description Creates one from a snapshot, or from the library's `to_bytes`.
         */
        put: operations["import_snapshot"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Merge
         * @description Takes in others of the same spec, by name or as a snapshot. They stay.
         */
        post: operations["merge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/items/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Sketch Erase
         * @description Removes every item whose id reads so from all that is stored.
         */
        delete: operations["sketch_erase"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sketch Reset
         * @description Forgets the stream. The spec, any pinned and known items, and Kafka's offsets stay.
         */
        post: operations["sketch_reset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/snapshot": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Sketch Export Snapshot
         * @description The whole state, for `PUT .../snapshot`, `POST .../merge` or `from_bytes`.
         */
        get: operations["sketch_export_snapshot"];
        /**
         * Sketch Import Snapshot
         * @description Creates one from a snapshot, or from the library's `to_bytes`.
         */
        put: operations["sketch_import_snapshot"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sketch Merge
         * @description Takes in others of the same spec, by name or as a snapshot. They stay.
         */
        post: operations["sketch_merge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/match": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Match
         * @description For each item, the nearest exemplar and how novel the item is. Nothing is ingested.
         */
        post: operations["match"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read History
         * @description The value over time, and the latest arrivals and departures. Both are oldest first.
         */
        get: operations["read_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/map": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Map
         * @description Some of the sampled stream and the exemplars, laid out on a plane.
         */
        get: operations["read_map"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/pinned": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set Pinned
         * @description These items, in place of those pinned before, are always in the summary.
         */
        put: operations["set_pinned"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/known": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set Known
         * @description You have these items already, so the summary looks for what they do not cover.
         */
        put: operations["set_known"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/summaries/{name}/pinned/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Pin
         * @description Makes an exemplar stay.
         */
        put: operations["pin"];
        post?: never;
        /** Unpin */
        delete: operations["unpin"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/query": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Query Sketch
         * @description Asks for counts of keys, neighbours of items or weights of cuts. Nothing is ingested.
         *
         *     The body is a JSON object. Or else it is the keys or items, in any format, and the other
         *     fields are in the query.
         */
        post: operations["query_sketch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sketches/{name}/sparsifier": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Sparsifier
         * @description A graph of few edges whose cuts and spectrum are nearly those of the stream's.
         */
        get: operations["read_sparsifier"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/private-summaries/{name}/releases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Releases
         * @description Reading them spends nothing.
         */
        get: operations["list_releases"];
        put?: never;
        /**
         * Make Release
         * @description Spends from the budget, and answers once that is on disk. Past the budget: 403.
         */
        post: operations["make_release"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/private-summaries/{name}/releases/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read Release */
        get: operations["read_release"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners/{name}/sets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Lease Sets
         * @description Hands out a page of the sets whose values it needs next.
         */
        post: operations["lease_sets"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners/{name}/values": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Post Values
         * @description Takes the values of a page, or of a part of it. Safe to repeat: the first value stays.
         */
        post: operations["post_values"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners/{name}/evaluate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Evaluate Sets
         * @description The model's values. A read key may call it.
         */
        post: operations["evaluate_sets"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners/{name}/coefficients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Coefficients */
        get: operations["list_coefficients"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/learners/{name}/model": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Model
         * @description As the library's `Model.load` reads it.
         */
        get: operations["download_model"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/subscriptions/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read Subscription */
        get: operations["read_subscription"];
        /**
         * Subscribe
         * @description Feeds a Kafka topic into summaries, exactly once. The same spec again gives 200.
         */
        put: operations["subscribe"];
        post?: never;
        /**
         * Unsubscribe
         * @description Its summaries stay.
         */
        delete: operations["unsubscribe"];
        options?: never;
        head?: never;
        /**
         * Change Subscription
         * @description It goes on from where it is. `topic` and `start` cannot change.
         */
        patch: operations["change_subscription"];
        trace?: never;
    };
    "/v1/subscriptions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Subscriptions */
        get: operations["list_subscriptions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tenants/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read Tenant */
        get: operations["read_tenant"];
        /**
         * Create Tenant
         * @description The same spec again gives 200.
         */
        put: operations["create_tenant"];
        post?: never;
        /**
         * Delete Tenant
         * @description Revokes its keys. It must be empty, or a later tenant of that name would get its data.
         */
        delete: operations["delete_tenant"];
        options?: never;
        head?: never;
        /** Change Tenant */
        patch: operations["change_tenant"];
        trace?: never;
    };
    "/v1/tenants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tenants */
        get: operations["list_tenants"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tenants/{name}/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Keys */
        get: operations["list_keys"];
        put?: never;
        /**
         * Issue Key
         * @description The key is shown only in this reply.
         */
        post: operations["issue_key"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tenants/{name}/keys/{key_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke Key
         * @description Takes effect at once, in every process.
         */
        delete: operations["revoke_key"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/select": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Select
         * @description Picks k of the items in the request. Nothing is stored.
         *
         *     The body is a JSON object with `items` and the other fields. Or else those fields are in
         *     the query, each as JSON or a plain word, and the body is the items in any format.
         */
        post: operations["select"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/objectives": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Objectives
         * @description What can make a summary good.
         */
        get: operations["list_objectives"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/solvers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Solvers
         * @description The offline solvers, for `POST /v1/select`.
         */
        get: operations["list_solvers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/algorithms": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Algorithms
         * @description The streaming algorithms.
         */
        get: operations["list_algorithms"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/about": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read About
         * @description This server, and who it takes you for.
         */
        get: operations["read_about"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Health
         * @description The process is alive.
         */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Readiness
         * @description The store answers and the kernels are loaded, so requests will not wait.
         */
        get: operations["readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Metrics
         * @description For Prometheus, with the admin's key.
         */
        get: operations["read_metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** About */
        About: {
            /** Version */
            version: string;
            /** Tenant */
            tenant: string;
            /**
             * Role
             * @enum {string}
             */
            role: "admin" | "write" | "read";
            /**
             * Is Demo
             * @description Whether this is `sieved demo`, with synthetic streams and a store that is thrown away.
             */
            is_demo: boolean;
        };
        /** AlgorithmEntry */
        AlgorithmEntry: {
            /** Type */
            type: string;
            /** Description */
            description: string;
            /**
             * Parameters
             * @description The JSON Schema of each, with its default.
             */
            parameters: {
                [key: string]: unknown;
            };
            /** Guarantee */
            guarantee: string;
            /** Memory */
            memory: string;
            /** Paper */
            paper: string;
            /** Defaults By Objective */
            defaults_by_objective: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
        };
        /** Algorithms */
        Algorithms: {
            /** Algorithms */
            algorithms: components["schemas"]["AlgorithmEntry"][];
        };
        /**
         * ApproximateLazy
         * @description Takes an item as soon as it is known to gain `beta` times as much as the best.
         */
        ApproximateLazy: {
            /**
             * Type
             * @default approximate_lazy
             * @constant
             */
            type?: "approximate_lazy";
            /**
             * Beta
             * @default 0.9
             */
            beta?: number;
        };
        /** BadMessage */
        BadMessage: {
            /** Partition */
            partition: number;
            /** Offset */
            offset: number;
            /** Code */
            code: string;
            /** Cause */
            cause: string;
            /**
             * Time
             * @description Seconds since 1970.
             */
            time: number;
        };
        /**
         * Bidirectional
         * @description Goes through the items once, in random order, and weighs adding each to a set that starts
         *     empty against dropping it from one that starts full. It stops at k, and may end with fewer.
         */
        Bidirectional: {
            /**
             * Type
             * @default bidirectional
             * @constant
             */
            type?: "bidirectional";
        };
        /**
         * Budget
         * @description The items' costs add up to `total` at most.
         */
        Budget: {
            /** Total */
            total: number;
            /**
             * Field
             * @default cost
             */
            field?: string;
        };
        /**
         * Candidate
         * @description Other fields are its data.
         */
        Candidate: {
            /** Id */
            id: string | (number | bigint);
            /** Vector */
            vector: number[];
        } & {
            [key: string]: unknown;
        };
        /** Change */
        Change: {
            /**
             * Time
             * @description Seconds since 1970.
             */
            time: number;
            /** Seen */
            seen: number;
            /**
             * Event
             * @enum {string}
             */
            event: "arrival" | "departure";
            /** Id */
            id: string | (number | bigint);
            /** Position */
            position: number | null;
            /**
             * Data
             * @description Null past 1 KiB, and under a window.
             */
            data: {
                [key: string]: unknown;
            } | null;
        };
        /** Coefficient */
        Coefficient: {
            /** Elements */
            elements: (string | number)[];
            /** Coefficient */
            coefficient: number;
            /**
             * Relation
             * @enum {string}
             */
            relation: "alone" | "substitutes" | "complements";
        };
        /** Coefficients */
        Coefficients: {
            /**
             * Top
             * @description The largest first, and without the constant.
             */
            top: components["schemas"]["Coefficient"][];
        };
        /** Condition */
        Condition: {
            /** Condition */
            condition: string;
            /** Holds */
            holds: boolean;
        };
        /**
         * Custom
         * @description Your own solver, which the operator has installed.
         */
        Custom: {
            /**
             * Name
             * @description Of its entry point.
             */
            name: string;
            /**
             * Options
             * @description Keywords for it.
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /**
             * Type
             * @default custom
             * @constant
             */
            type?: "custom";
        };
        /**
         * CustomAlgorithmOptions
         * @description Your own algorithm, which the operator has installed.
         */
        CustomAlgorithmOptions: {
            /**
             * Name
             * @description Of its entry point.
             */
            name: string;
            /**
             * Options
             * @description Keywords for it.
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /**
             * Type
             * @default custom
             * @constant
             */
            type?: "custom";
        };
        /**
         * CustomObjectiveOptions
         * @description Your own function of a set, which the operator has installed.
         */
        CustomObjectiveOptions: {
            /**
             * Name
             * @description Of its entry point.
             */
            name: string;
            /**
             * Options
             * @description Keywords for it.
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /**
             * Type
             * @default custom
             * @constant
             */
            type?: "custom";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
        };
        /** Cut */
        Cut: {
            /** Weight */
            weight: number;
            /** Lower */
            lower: number;
            /** Upper */
            upper: number;
            /**
             * Unknown
             * @description How many of the given nodes the graph does not have.
             */
            unknown: number;
        };
        /**
         * DensitySwapsOptions
         * @description Under a budget: trades members for items that give more for their cost.
         */
        DensitySwapsOptions: {
            /**
             * Type
             * @default density_swaps
             * @constant
             */
            type?: "density_swaps";
        };
        /**
         * DistinctOptions
         * @description How many distinct values a field has.
         */
        DistinctOptions: {
            /**
             * Type
             * @default distinct
             * @constant
             */
            type?: "distinct";
            /**
             * Confidence
             * @description How often a stated bound holds.
             * @default 0.99
             */
            confidence?: number;
            /**
             * Seed
             * @description Of its hash functions. Only sketches with the same seed can be merged.
             * @default 0
             */
            seed?: number | bigint;
            /**
             * Field
             * @description Dots lead into nested objects.
             * @default key
             */
            field?: string;
            /**
             * Error
             * @description The most relative error that you accept, at that confidence. Halving it takes 4 times the
             *     room.
             * @default 0.02
             */
            error?: number;
        };
        /** Edge */
        Edge: {
            /** Source */
            source: string | number | boolean;
            /** Target */
            target: string | number | boolean;
            /** Weight */
            weight: number;
        };
        /** Edited */
        Edited: {
            /**
             * Seen
             * @description All items ever ingested, up to and including this request's.
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @description As of the commit, which may include requests that arrived with this one.
             * @example 0.87
             */
            value: number;
            /**
             * Version
             * @example 25
             */
            version: number;
        };
        /** Effort */
        Effort: {
            /**
             * Evaluations
             * @description Of a candidate against one of the algorithm's sets.
             */
            evaluations: number;
            /** Sets */
            sets: number;
            /**
             * Items
             * @description Held whole, in all the sets.
             */
            items: number;
        };
        /** Erased */
        Erased: {
            /**
             * Seen
             * @description All items ever ingested, up to and including this request's.
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @description As of the commit, which may include requests that arrived with this one.
             * @example 0.87
             */
            value: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Erased
             * @description How many items with that id were held in any form.
             */
            erased: number;
        };
        /** Evaluated */
        Evaluated: {
            /** Values */
            values: number[];
            /**
             * Status
             * @enum {string}
             */
            status: "exact" | "approximate" | "failed" | "capped";
        };
        /** Exchange */
        Exchange: {
            /** Status */
            status: "learning" | ("exact" | "approximate" | "failed" | "capped");
            /**
             * Stage
             * @enum {string}
             */
            stage: "probe" | "search" | "spot check" | "check" | "done";
            /**
             * Method
             * @enum {string}
             */
            method: "two_wave" | "ssft" | "ssft+" | "support";
            /**
             * Basis
             * @enum {integer}
             */
            basis: 3 | 4;
            /**
             * Round
             * @description How many of the n elements this attempt has dealt with.
             */
            round: number;
            /**
             * Unanswered
             * @description Of this batch.
             */
            unanswered: number;
            /** Queries */
            queries: number;
            /** Check Queries */
            check_queries: number;
            /** Coefficients */
            coefficients: number;
            /**
             * Error
             * @description On fresh random sets: the norm of the differences, over that of the true values.
             */
            error: number | null;
            /**
             * Message
             * @description Why the model is not exact.
             */
            message: string | null;
            /**
             * Is Coverage
             * @description Whether the model passes the sign test.
             */
            is_coverage: boolean | null;
            /** Version */
            version: number;
            /**
             * Accepted
             * @description How many of the values were new.
             */
            accepted: number;
            page: components["schemas"]["SetsPage"] | null;
        };
        /** Exemplar */
        Exemplar: {
            /**
             * Id
             * @example ticket-81
             */
            id: string | (number | bigint);
            /**
             * Position
             * @description Counts arrivals from 0. Null for a pinned item that did not come in the stream.
             * @example 80
             */
            position: number | null;
            /**
             * Data
             * @description The object as it was sent, less its dense vector.
             * @example {
             *       "id": "ticket-81",
             *       "text": "My card has not come"
             *     }
             */
            data: {
                [key: string]: unknown;
            };
            /**
             * Gain
             * @description Its part of `value`. The gains add up to it.
             * @example 0.031
             */
            gain: number;
            /**
             * Share
             * @description The estimated fraction of the stream that is nearest to it. Null with no sample.
             * @example 0.036
             */
            share: number | null;
            /** Pinned */
            pinned: boolean;
            /**
             * Vector
             * @description As it is compared. Only with `?vectors=true`.
             */
            vector?: number[] | components["schemas"]["SparseVector"] | null;
        };
        /** ExemplarSpot */
        ExemplarSpot: {
            /** X */
            x: number;
            /** Y */
            y: number;
            /** Id */
            id: string | (number | bigint);
            /** Position */
            position: number | null;
        };
        /**
         * FacilityLocationOptions
         * @description Representative items: the mean similarity of the stream to its nearest member.
         */
        FacilityLocationOptions: {
            /**
             * Type
             * @default facility_location
             * @constant
             */
            type?: "facility_location";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Reference
             * @description Items to cover in place of the stream, such as queries. Every item is then judged.
             */
            reference?: unknown[] | components["schemas"]["StoredReference"] | null;
        };
        /**
         * FeatureBasedOptions
         * @description Items that hold much of every feature, with diminishing returns on each.
         */
        FeatureBasedOptions: {
            /**
             * Type
             * @default feature_based
             * @constant
             */
            type?: "feature_based";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Weights
             * @description Of the features: a list by axis or index, or an object by name, in which the rest weigh 1.
             */
            weights?: number[] | {
                [key: string]: number;
            } | null;
            /**
             * Concave
             * @description What a feature's total t is worth: its square root, ln(1 + t), or t / (1 + t).
             * @default sqrt
             * @enum {string}
             */
            concave?: "sqrt" | "log" | "sigmoid";
        };
        /**
         * FieldRoute
         * @description By a string or an integer in each item. Dots lead into nested objects.
         */
        FieldRoute: {
            /**
             * To
             * @description What the value names. Only the admin may route to tenants.
             * @default summaries
             * @enum {string}
             */
            to?: "summaries" | "tenants";
            /**
             * Prefix
             * @description Goes before the value.
             * @default
             */
            prefix?: string;
            /**
             * Type
             * @default field
             * @constant
             */
            type?: "field";
            /** Name */
            name: string;
        };
        /** Fitted */
        Fitted: {
            /**
             * Input
             * @description As given, or as the first item showed.
             */
            input: components["schemas"]["VectorInput"] | components["schemas"]["TextInput"] | components["schemas"]["RecordInput"] | components["schemas"]["SparseInput"] | components["schemas"]["TagsInput"] | ("vector" | "text" | "record" | "sparse" | "tags") | null;
            /**
             * Dimension
             * @example 384
             */
            dimension: number | null;
            /**
             * Bandwidth
             * @example 1.6
             */
            bandwidth: number | null;
            /**
             * Fields
             * @description Only for records, as is `ignored`.
             */
            fields?: components["schemas"]["UsedField"][] | null;
            /** Ignored */
            ignored?: components["schemas"]["IgnoredField"][] | null;
        };
        /** Given */
        Given: {
            /**
             * Seen
             * @description All items ever ingested, up to and including this request's.
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @description As of the commit, which may include requests that arrived with this one.
             * @example 0.87
             */
            value: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /** Pinned */
            pinned: number;
            /** Known */
            known: number;
        };
        /**
         * GraphCutOptions
         * @description Central items that differ: similarity to the stream, less that among the members.
         */
        GraphCutOptions: {
            /**
             * Type
             * @default graph_cut
             * @constant
             */
            type?: "graph_cut";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Alpha
             * @description The weight of the similarity to the stream. From 2 up, no item lowers the value.
             * @default 1
             */
            alpha?: number;
        };
        /**
         * GraphOptions
         * @description The weight of any cut of an undirected graph, and a spectral sparsifier of it.
         */
        GraphOptions: {
            /**
             * Type
             * @default graph
             * @constant
             */
            type?: "graph";
            /**
             * Confidence
             * @description How often a stated bound holds.
             * @default 0.99
             */
            confidence?: number;
            /**
             * Seed
             * @description Of its hash functions. Only sketches with the same seed can be merged.
             * @default 0
             */
            seed?: number | bigint;
            /**
             * Source Field
             * @default source
             */
            source_field?: string;
            /**
             * Target Field
             * @default target
             */
            target_field?: string;
            /**
             * Weight Field
             * @description A negative weight deletes. An item may lack the default field, and then weighs 1.
             * @default weight
             */
            weight_field?: string;
            /**
             * Error
             * @description The most relative error of a sketched cut, at that confidence. Halving it takes 4 times the
             *     room.
             * @default 0.12
             */
            error?: number;
            /**
             * Repeats
             * @description False promises that each edge comes once, and is deleted with the weight that it came with.
             *     That allows an AMS sketch, which is quicker.
             * @default true
             */
            repeats?: boolean;
            /**
             * Exact
             * @description Whether to answer exactly for as long as all the edges are held.
             * @default true
             */
            exact?: boolean;
            /**
             * Sparsifier Edges
             * @description The most edges in the sparsifier. By default 7 a node, and at least 1,000. 0 keeps none.
             */
            sparsifier_edges?: number | null;
        };
        /**
         * GreeDi
         * @description Greedy picks k from each of `parts` random parts, and then k from all those.
         */
        GreeDi: {
            /**
             * Type
             * @default greedi
             * @constant
             */
            type?: "greedi";
            /**
             * Parts
             * @default 8
             */
            parts?: number;
        };
        /** Guarantee */
        Guarantee: {
            /** Ratio */
            ratio: number;
            /** Statement */
            statement: string;
        };
        /** GuaranteeTerms */
        GuaranteeTerms: {
            /** Statement */
            statement: string;
            /** Conditions */
            conditions: components["schemas"]["Condition"][];
        };
        /**
         * HashingEncoder
         * @description A text's set of words, with numbers and ids left out.
         */
        HashingEncoder: {
            /**
             * Type
             * @default hashing
             * @constant
             */
            type?: "hashing";
            /**
             * Version
             * @default 1
             * @constant
             */
            version?: 1;
        };
        /**
         * HeaderRoute
         * @description By one of the message's headers.
         */
        HeaderRoute: {
            /**
             * To
             * @description What the value names. Only the admin may route to tenants.
             * @default summaries
             * @enum {string}
             */
            to?: "summaries" | "tenants";
            /**
             * Prefix
             * @description Goes before the value.
             * @default
             */
            prefix?: string;
            /**
             * Type
             * @default header
             * @constant
             */
            type?: "header";
            /** Name */
            name: string;
        };
        /**
         * HeavyHittersOptions
         * @description The most frequent values of a field, and how often any value came.
         */
        HeavyHittersOptions: {
            /**
             * Type
             * @default heavy_hitters
             * @constant
             */
            type?: "heavy_hitters";
            /**
             * Confidence
             * @description How often a stated bound holds.
             * @default 0.99
             */
            confidence?: number;
            /**
             * Seed
             * @description Of its hash functions. Only sketches with the same seed can be merged.
             * @default 0
             */
            seed?: number | bigint;
            /**
             * Field
             * @description Dots lead into nested objects.
             * @default key
             */
            field?: string;
            /**
             * Top
             * @description How many to list.
             * @default 10
             */
            top?: number;
            /**
             * Weight Field
             * @description What an item adds to its key's count, which may be negative. By default each adds 1.
             */
            weight_field?: string | null;
            /**
             * By
             * @description With `magnitude`, large negative counts are listed too.
             * @default count
             * @enum {string}
             */
            by?: "count" | "magnitude";
            /**
             * Width
             * @description Counters in each row of the sketch. 4 times as many halve the error.
             * @default 4096
             */
            width?: number;
        };
        /** History */
        History: {
            /** Points */
            points: components["schemas"]["Point"][];
            /** Changes */
            changes: components["schemas"]["Change"][];
        };
        /** IgnoredField */
        IgnoredField: {
            /** Name */
            name: string;
            /**
             * Reason
             * @enum {string}
             */
            reason: "id" | "time" | "absent";
        };
        /**
         * IndependentSetImprovementOptions
         * @description Weighs an item by its gain, and lets it replace a member that weighs under half as much.
         */
        IndependentSetImprovementOptions: {
            /**
             * Type
             * @default independent_set_improvement
             * @constant
             */
            type?: "independent_set_improvement";
        };
        /** Ingested */
        Ingested: {
            /**
             * Seen
             * @description All items ever ingested, up to and including this request's.
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @description As of the commit, which may include requests that arrived with this one.
             * @example 0.87
             */
            value: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Ingested
             * @example 1000
             */
            ingested: number;
            /**
             * Skipped
             * @description Only with `on_error=skip`.
             */
            skipped?: number | null;
            /**
             * Errors
             * @description Of the first 100 that were skipped.
             */
            errors?: components["schemas"]["Skipped"][] | null;
            /**
             * Late
             * @description Only with a window of time: how many of those ingested were too old for it.
             */
            late?: number | null;
            /**
             * Early
             * @description And how many claimed a time far ahead, which the next item did not bear out.
             */
            early?: number | null;
        };
        /** IngestedFile */
        IngestedFile: {
            /**
             * Seen
             * @description All items ever ingested, up to and including this request's.
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @description As of the commit, which may include requests that arrived with this one.
             * @example 0.87
             */
            value: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Ingested
             * @example 1000
             */
            ingested: number;
            /**
             * Skipped
             * @description Only with `on_error=skip`.
             */
            skipped?: number | null;
            /**
             * Errors
             * @description Of the first 100 that were skipped.
             */
            errors?: components["schemas"]["Skipped"][] | null;
            /**
             * Late
             * @description Only with a window of time: how many of those ingested were too old for it.
             */
            late?: number | null;
            /**
             * Early
             * @description And how many claimed a time far ahead, which the next item did not bear out.
             */
            early?: number | null;
            /**
             * Format
             * @description As it was read.
             * @example csv
             */
            format: string;
        };
        /** IssuedKey */
        IssuedKey: {
            /** Id */
            id: string;
            /**
             * Role
             * @enum {string}
             */
            role: "read" | "write";
            /**
             * Created
             * @description Seconds since 1970.
             */
            created: number;
            /** Key */
            key: string;
        };
        /** KeyCount */
        KeyCount: {
            /** Key */
            key: string | number | boolean | null;
            /** Count */
            count: number;
            /** Lower */
            lower: number;
            /** Upper */
            upper: number;
        };
        /** KeyRecord */
        KeyRecord: {
            /** Id */
            id: string;
            /**
             * Role
             * @enum {string}
             */
            role: "read" | "write";
            /**
             * Created
             * @description Seconds since 1970.
             */
            created: number;
        };
        /**
         * KeyRoute
         * @description By the message's key.
         */
        KeyRoute: {
            /**
             * To
             * @description What the value names. Only the admin may route to tenants.
             * @default summaries
             * @enum {string}
             */
            to?: "summaries" | "tenants";
            /**
             * Prefix
             * @description Goes before the value.
             * @default
             */
            prefix?: string;
            /**
             * Type
             * @default key
             * @constant
             */
            type?: "key";
        };
        /** Keys */
        Keys: {
            /** Keys */
            keys: components["schemas"]["KeyRecord"][];
        };
        /**
         * Lazy
         * @description The picks of naive greedy, with far fewer evaluations.
         */
        Lazy: {
            /**
             * Type
             * @default lazy
             * @constant
             */
            type?: "lazy";
        };
        /**
         * LearnedOptions
         * @description A set function that was learned from your own oracle. An item's id names an element.
         */
        LearnedOptions: {
            /**
             * Type
             * @default learned
             * @constant
             */
            type?: "learned";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Learner
             * @description The name of a learner that is done. Its model is copied.
             */
            learner?: string | null;
            /**
             * Model
             * @description Or else a saved model, as base64.
             */
            model?: components["schemas"]["StoredModel"] | string | null;
            /**
             * Field
             * @description Where an item names its element.
             * @default id
             */
            field?: string;
            /**
             * Accept Inexact
             * @description Also take a model that has failed its check, or hit a cap.
             * @default false
             */
            accept_inexact?: boolean;
        };
        /** Learner */
        Learner: {
            /**
             * Top
             * @description The largest first, and without the constant.
             */
            top: components["schemas"]["Coefficient"][];
            /** Status */
            status: "learning" | ("exact" | "approximate" | "failed" | "capped");
            /**
             * Stage
             * @enum {string}
             */
            stage: "probe" | "search" | "spot check" | "check" | "done";
            /**
             * Method
             * @enum {string}
             */
            method: "two_wave" | "ssft" | "ssft+" | "support";
            /**
             * Basis
             * @enum {integer}
             */
            basis: 3 | 4;
            /**
             * Round
             * @description How many of the n elements this attempt has dealt with.
             */
            round: number;
            /**
             * Unanswered
             * @description Of this batch.
             */
            unanswered: number;
            /** Queries */
            queries: number;
            /** Check Queries */
            check_queries: number;
            /** Coefficients */
            coefficients: number;
            /**
             * Error
             * @description On fresh random sets: the norm of the differences, over that of the true values.
             */
            error: number | null;
            /**
             * Message
             * @description Why the model is not exact.
             */
            message: string | null;
            /**
             * Is Coverage
             * @description Whether the model passes the sign test.
             */
            is_coverage: boolean | null;
            /**
             * Name
             * @example sensors
             */
            name: string;
            /** Version */
            version: number;
            /** Bytes */
            bytes: number;
            spec: components["schemas"]["LearnerSpec"];
        };
        /** LearnerOutline */
        LearnerOutline: {
            /** Status */
            status: "learning" | ("exact" | "approximate" | "failed" | "capped");
            /**
             * Stage
             * @enum {string}
             */
            stage: "probe" | "search" | "spot check" | "check" | "done";
            /**
             * Method
             * @enum {string}
             */
            method: "two_wave" | "ssft" | "ssft+" | "support";
            /**
             * Basis
             * @enum {integer}
             */
            basis: 3 | 4;
            /**
             * Round
             * @description How many of the n elements this attempt has dealt with.
             */
            round: number;
            /**
             * Unanswered
             * @description Of this batch.
             */
            unanswered: number;
            /** Queries */
            queries: number;
            /** Check Queries */
            check_queries: number;
            /** Coefficients */
            coefficients: number;
            /**
             * Error
             * @description On fresh random sets: the norm of the differences, over that of the true values.
             */
            error: number | null;
            /**
             * Message
             * @description Why the model is not exact.
             */
            message: string | null;
            /**
             * Is Coverage
             * @description Whether the model passes the sign test.
             */
            is_coverage: boolean | null;
            /**
             * Name
             * @example sensors
             */
            name: string;
            /** Version */
            version: number;
            /** Bytes */
            bytes: number;
            /**
             * Spec
             * @description With `{"count", "digest"}` in place of each list.
             */
            spec: {
                [key: string]: unknown;
            };
        };
        /** LearnerPage */
        LearnerPage: {
            /**
             * Next
             * @description Pass it as `cursor` for the next page. Null on the last.
             */
            next: string | null;
            /** Learners */
            learners: components["schemas"]["LearnerOutline"][];
        };
        /** LearnerSpec */
        LearnerSpec: {
            /**
             * N
             * @description How many elements there are. By default, as many as have names.
             */
            n?: number | null;
            /**
             * Names
             * @description By default they are numbered from 0.
             */
            names?: (string | number)[] | null;
            /**
             * Method
             * @description `auto` goes on with SSFT+ if the model from plain SSFT fails its check.
             * @default auto
             * @enum {string}
             */
            method?: "auto" | "ssft" | "ssft+";
            /**
             * Coverage
             * @description Declares a coverage function, such as facility location, which takes fewer queries.
             * @default false
             */
            coverage?: boolean;
            /**
             * Support
             * @description The sets that have coefficients, if you know them. It then takes one query for each.
             */
            support?: (string | number)[][] | null;
            /**
             * Basis
             * @description 4 suits elements that stand in for each other, and 3 those that pay only together. `auto`
             *     is 4, and with the method `auto` goes on to 3 if that fails.
             * @default auto
             * @enum {unknown}
             */
            basis?: "auto" | 3 | 4;
            /**
             * Tolerance
             * @description Smaller coefficients count as 0. By default it follows the answers' range and noise.
             */
            tolerance?: number | null;
            /**
             * Checks
             * @description The random sets on which a model is checked.
             * @default 1000
             */
            checks?: number;
            /**
             * Max Queries
             * @default 50000000
             */
            max_queries?: number;
            /**
             * Max Coefficients
             * @description By default 200,000, or as many as fit.
             */
            max_coefficients?: number | null;
            /**
             * Seed
             * @default 0
             */
            seed?: number | bigint;
        };
        /**
         * LogDetOptions
         * @description Diverse and unusual items: log det(I + the members' similarity matrix).
         */
        LogDetOptions: {
            /**
             * Type
             * @default log_det
             * @constant
             */
            type?: "log_det";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
        };
        /** Map */
        Map: {
            /**
             * Is Exact
             * @description Whether x and y are the vectors' own numbers. If not, only nearness has a meaning.
             */
            is_exact: boolean;
            /**
             * Points
             * @description About 1,000 at most.
             */
            points: components["schemas"]["SampledSpot"][];
            /** Exemplars */
            exemplars: components["schemas"]["ExemplarSpot"][];
        };
        /**
         * Match
         * @description All null while the summary is empty.
         */
        Match: {
            /** Id */
            id: string | (number | bigint) | null;
            /** Position */
            position: number | null;
            /** Similarity */
            similarity: number | null;
            /**
             * Gain
             * @description How novel the item is.
             */
            gain: number | null;
        };
        /** Matches */
        Matches: {
            /** Matches */
            matches: components["schemas"]["Match"][];
        };
        /**
         * MaxCoverageOptions
         * @description Items that between them cover the most tags, words or features.
         */
        MaxCoverageOptions: {
            /**
             * Type
             * @default max_coverage
             * @constant
             */
            type?: "max_coverage";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Weights
             * @description Of the features: a list by axis or index, or an object by name, in which the rest weigh 1.
             */
            weights?: number[] | {
                [key: string]: number;
            } | null;
            /**
             * Threshold
             * @description The total at which a feature is covered, and more of it is worth nothing.
             * @default 1
             */
            threshold?: number;
        };
        /** Merged */
        Merged: {
            /**
             * Seen
             * @description All items ever ingested, up to and including this request's.
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @description As of the commit, which may include requests that arrived with this one.
             * @example 0.87
             */
            value: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Merged
             * @description The items that the others had seen.
             */
            merged: number;
        };
        /**
         * MixtureOptions
         * @description A weighted sum of other objectives, such as coverage plus relevance.
         */
        MixtureOptions: {
            /**
             * Type
             * @default mixture
             * @constant
             */
            type?: "mixture";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /** Parts */
            parts: components["schemas"]["Part"][];
            /**
             * Reference
             * @description For the parts that are facility location.
             */
            reference?: unknown[] | components["schemas"]["StoredReference"] | null;
        };
        /**
         * ModelEncoder
         * @description A sentence-embedding model from the operator's allow-list.
         */
        ModelEncoder: {
            /**
             * Type
             * @default model
             * @constant
             */
            type?: "model";
            /** Name */
            name: string;
            /**
             * Version
             * @description The hub's commit, or a folder's hash. By default the current one.
             */
            version?: string | null;
        };
        /**
         * Modular
         * @description The items that are worth most alone, however much they overlap.
         */
        Modular: {
            /**
             * Type
             * @default modular
             * @constant
             */
            type?: "modular";
        };
        /**
         * Naive
         * @description Evaluates every item at every step, and takes the best.
         */
        Naive: {
            /**
             * Type
             * @default naive
             * @constant
             */
            type?: "naive";
        };
        /** Named */
        Named: {
            /** Name */
            name: string;
        };
        /** Neighbor */
        Neighbor: {
            /** Id */
            id: string | (number | bigint);
            /** Position */
            position: number;
            /** Distance */
            distance: number;
            /** Data */
            data: {
                [key: string]: unknown;
            };
        };
        /** Neighbors */
        Neighbors: {
            /**
             * Neighbors
             * @description The nearest first.
             */
            neighbors: components["schemas"]["Neighbor"][];
            /**
             * Count
             * @description All that were found within the radius.
             */
            count: number;
        };
        /**
         * NeighborsOptions
         * @description Which of the latest items lie near a given one, and how many came as near-duplicates.
         */
        NeighborsOptions: {
            /**
             * Type
             * @default neighbors
             * @constant
             */
            type?: "neighbors";
            /**
             * Confidence
             * @description How often a stated bound holds.
             * @default 0.99
             */
            confidence?: number;
            /**
             * Seed
             * @description Of its hash functions. Only sketches with the same seed can be merged.
             * @default 0
             */
            seed?: number | bigint;
            /**
             * Input
             * @description By default, what the first item has: a `vector`, else a `text`.
             */
            input?: components["schemas"]["VectorInput"] | components["schemas"]["TextInput"] | components["schemas"]["RecordInput"] | components["schemas"]["SparseInput"] | components["schemas"]["TagsInput"] | ("vector" | "text" | "record" | "sparse" | "tags") | null;
            /**
             * Metric
             * @default cosine
             * @enum {string}
             */
            metric?: "cosine" | "l2" | "l1" | "linf" | "hamming" | "jaccard";
            /**
             * Radius
             * @description Items this close are neighbours. By default 0.1 for `cosine` and 0.2 for `jaccard`.
             */
            radius?: number | null;
            /**
             * Recall
             * @description The least share of the true neighbours that an answer finds, at that confidence.
             * @default 0.9
             */
            recall?: number;
            /**
             * Capacity
             * @description How many of the latest items are held. By default 200,000, or as many as fit.
             */
            capacity?: number | null;
            /**
             * Method
             * @description By default, whichever is reckoned quickest on the items held.
             * @default auto
             * @enum {string}
             */
            method?: "auto" | "bit_sampling" | "hyperplanes" | "voronoi" | "data_dependent" | "scan";
            /**
             * Sample Size
             * @description About how many arrivals the duplicate rate rests on. Up to so many, it is exact.
             * @default 4096
             */
            sample_size?: number;
        };
        /** Notice */
        Notice: {
            /**
             * Code
             * @example offsets_lost
             * @example topic_recreated
             * @example log_truncated
             */
            code: string;
            /** Detail */
            detail: string;
            /**
             * Time
             * @description Seconds since 1970.
             */
            time: number;
        };
        /** ObjectiveEntry */
        ObjectiveEntry: {
            /** Type */
            type: string;
            /** Description */
            description: string;
            /**
             * Parameters
             * @description The JSON Schema of each, with its default.
             */
            parameters: {
                [key: string]: unknown;
            };
            /** @description With the default parameters. Null where they depend on parts or code that you give. */
            traits: components["schemas"]["Traits"] | null;
        };
        /** Objectives */
        Objectives: {
            /** Objectives */
            objectives: components["schemas"]["ObjectiveEntry"][];
        };
        /** Part */
        Part: {
            /** Objective */
            objective: components["schemas"]["FacilityLocationOptions"] | components["schemas"]["LogDetOptions"] | components["schemas"]["FeatureBasedOptions"] | components["schemas"]["MaxCoverageOptions"] | components["schemas"]["ProbabilisticCoverageOptions"] | components["schemas"]["SaturatedCoverageOptions"] | components["schemas"]["GraphCutOptions"] | components["schemas"]["SumRedundancyOptions"] | components["schemas"]["ScoreOptions"] | components["schemas"]["LearnedOptions"] | components["schemas"]["CustomObjectiveOptions"] | ("facility_location" | "log_det" | "feature_based" | "max_coverage" | "probabilistic_coverage" | "saturated_coverage" | "graph_cut" | "sum_redundancy" | "score" | "learned" | "custom");
            /**
             * Weight
             * @default 1
             */
            weight?: number;
        };
        /** PartitionStatus */
        PartitionStatus: {
            /** Partition */
            partition: number;
            /**
             * Offset
             * @description The next to read.
             */
            offset: number;
            /** Lag */
            lag: number | null;
            /**
             * Reason
             * @description Why it is paused.
             */
            reason: string | null;
        };
        /** Point */
        Point: {
            /**
             * Time
             * @description Seconds since 1970.
             */
            time: number;
            /** Seen */
            seen: number;
            /** Value */
            value: number;
        };
        /**
         * PreemptionOptions
         * @description Takes the first k items, and then makes an item's best swap if that gains f(S) / k.
         */
        PreemptionOptions: {
            /**
             * Type
             * @default preemption
             * @constant
             */
            type?: "preemption";
        };
        /**
         * PrivacyBudget
         * @description What all releases together may spend.
         */
        PrivacyBudget: {
            /** Epsilon */
            epsilon: number;
            /**
             * Delta
             * @default 0
             */
            delta?: number;
        };
        /** PrivateIngested */
        PrivateIngested: {
            /**
             * Ingested
             * @description Of this request alone.
             * @example 1000
             */
            ingested: number;
            /** Skipped */
            skipped?: number | null;
            /** Errors */
            errors?: components["schemas"]["Skipped"][] | null;
        };
        /** PrivateIngestedFile */
        PrivateIngestedFile: {
            /**
             * Ingested
             * @description Of this request alone.
             * @example 1000
             */
            ingested: number;
            /** Skipped */
            skipped?: number | null;
            /** Errors */
            errors?: components["schemas"]["Skipped"][] | null;
            /**
             * Format
             * @example csv
             */
            format: string;
        };
        /** PrivateInput */
        PrivateInput: {
            /** Type */
            type?: ("vector" | "record") | null;
            /**
             * Field
             * @description Where a record keeps its vector.
             * @default vector
             */
            field?: string;
            /**
             * Fields
             * @description Or else the fields that hold its numbers, in order, such as ["lat", "lon"].
             */
            fields?: string[] | null;
        };
        /** PrivateSpec */
        PrivateSpec: {
            /**
             * K
             * @description The most candidates in a release.
             */
            k: number;
            /** Candidates */
            candidates: components["schemas"]["Candidate"][];
            /** @description The most of each `group`. A candidate with no group is free of them. */
            quotas?: components["schemas"]["sieved__core__constraints__Quotas"] | number | {
                [key: string]: number;
            } | null;
            /**
             * @default {
             *       "metric": "l2",
             *       "cost": 0
             *     }
             */
            utility?: components["schemas"]["Utility"];
            budget: components["schemas"]["PrivacyBudget"] | number;
            /**
             * Person Field
             * @description All records with one value there count as one person. Without it, each record is one.
             */
            person_field?: string | null;
            /**
             * @default {
             *       "field": "vector"
             *     }
             */
            input?: components["schemas"]["PrivateInput"];
            /**
             * Capacity
             * @description The most records that it takes. By default 5,000,000, or as many as fit.
             */
            capacity?: number | null;
        };
        /** PrivateSummary */
        PrivateSummary: {
            /**
             * Name
             * @example stands
             */
            name: string;
            /**
             * Unit
             * @enum {string}
             */
            unit: "record" | "person";
            budget: components["schemas"]["Spending"];
            /** @description By this name, before any deletion too. */
            spent: components["schemas"]["Spending"];
            remaining: components["schemas"]["Spending"];
            /**
             * Released
             * @description How many releases there are.
             */
            released: number;
            spec: components["schemas"]["PrivateSpec"];
            /**
             * Releases
             * @description The latest 10, the oldest first.
             */
            releases: components["schemas"]["Release"][];
        };
        /** PrivateSummaryOutline */
        PrivateSummaryOutline: {
            /**
             * Name
             * @example stands
             */
            name: string;
            /**
             * Unit
             * @enum {string}
             */
            unit: "record" | "person";
            budget: components["schemas"]["Spending"];
            /** @description By this name, before any deletion too. */
            spent: components["schemas"]["Spending"];
            remaining: components["schemas"]["Spending"];
            /**
             * Released
             * @description How many releases there are.
             */
            released: number;
            /**
             * Spec
             * @description With `{"count", "digest"}` in place of the candidates.
             */
            spec: {
                [key: string]: unknown;
            };
        };
        /** PrivateSummaryPage */
        PrivateSummaryPage: {
            /**
             * Next
             * @description Pass it as `cursor` for the next page. Null on the last.
             */
            next: string | null;
            /** Private Summaries */
            private_summaries: components["schemas"]["PrivateSummaryOutline"][];
        };
        /**
         * ProbabilisticCoverageOptions
         * @description The expected number of features covered, where an item's numbers are its chances of each.
         */
        ProbabilisticCoverageOptions: {
            /**
             * Type
             * @default probabilistic_coverage
             * @constant
             */
            type?: "probabilistic_coverage";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Weights
             * @description Of the features: a list by axis or index, or an object by name, in which the rest weigh 1.
             */
            weights?: number[] | {
                [key: string]: number;
            } | null;
        };
        /**
         * QuickStreamOptions
         * @description Keeps each block of items that gains f(kept) / k, and answers with k of the latest.
         */
        QuickStreamOptions: {
            /**
             * Type
             * @default quick_stream
             * @constant
             */
            type?: "quick_stream";
            /**
             * Block
             * @description How many items are judged as one: the paper's c.
             * @default 1
             */
            block?: number;
            /**
             * Epsilon
             * @description What forgetting the oldest items may cost.
             * @default 0.05
             */
            epsilon?: number;
        };
        /**
         * Random
         * @description Items drawn at random.
         */
        Random: {
            /**
             * Type
             * @default random
             * @constant
             */
            type?: "random";
        };
        /**
         * RandomOptions
         * @description A uniform sample, as a baseline. It never looks at the objective.
         */
        RandomOptions: {
            /**
             * Type
             * @default random
             * @constant
             */
            type?: "random";
        };
        /** RecordField */
        RecordField: {
            /** Name */
            name: string;
            /**
             * Type
             * @description By default, judged from the stream.
             */
            type?: ("number" | "category" | "text") | null;
        };
        /**
         * RecordInput
         * @description Objects and rows, compared field by field.
         */
        RecordInput: {
            /**
             * Type
             * @default record
             * @constant
             */
            type?: "record";
            /**
             * Fields
             * @description By default, all but ids and times.
             */
            fields?: (string | components["schemas"]["RecordField"])[] | null;
            /**
             * Id Field
             * @default id
             */
            id_field?: string;
        };
        /** Release */
        Release: {
            /** Epsilon */
            epsilon: number;
            /** Delta */
            delta: number;
            /**
             * Number
             * @description Counts from 1.
             */
            number: number;
            /**
             * Time
             * @description Seconds since 1970.
             */
            time: number;
            /**
             * Method
             * @enum {string}
             */
            method: "greedy" | "continuous" | "measured" | "basic_composition" | "advanced_composition";
            /** Subsample */
            subsample: boolean;
            /**
             * Unit
             * @enum {string}
             */
            unit: "record" | "person";
            /**
             * Neighbors
             * @description The change to the data that `epsilon` and `delta` are for.
             */
            neighbors: string;
            /** Items */
            items: components["schemas"]["ReleasedItem"][];
        };
        /** ReleasedItem */
        ReleasedItem: {
            /** Id */
            id: string | (number | bigint);
            /** Vector */
            vector: number[];
            /**
             * Data
             * @description The candidate as it was given, less its vector.
             */
            data: {
                [key: string]: unknown;
            };
        };
        /** Releases */
        Releases: {
            /**
             * Next
             * @description Pass it as `cursor` for the next page. Null on the last.
             */
            next: string | null;
            /**
             * Releases
             * @description The oldest first.
             */
            releases: components["schemas"]["Release"][];
        };
        /**
         * SalsaOptions
         * @description Keeps three sets for each guess, two of which ask for less later in the stream.
         */
        SalsaOptions: {
            /**
             * Type
             * @default salsa
             * @constant
             */
            type?: "salsa";
            /**
             * Max Gain
             * @description The largest value of a single item. By default the objective's own, or the largest so far.
             */
            max_gain?: number | null;
            /**
             * Epsilon
             * @description Neighbouring thresholds differ by a factor of 1 + epsilon.
             * @default 0.1
             */
            epsilon?: number;
            /**
             * Length
             * @description How many items the stream will have. Any beyond them meet the late thresholds.
             */
            length: number;
        };
        /**
         * Sample
         * @description Lazy greedy among a random `fraction` of the items, and among the rest if those run out.
         */
        Sample: {
            /**
             * Type
             * @default sample
             * @constant
             */
            type?: "sample";
            /**
             * Fraction
             * @default 0.9
             */
            fraction?: number;
        };
        /** SampledSpot */
        SampledSpot: {
            /** X */
            x: number;
            /** Y */
            y: number;
            /**
             * Nearest
             * @description An index into `exemplars`.
             */
            nearest: number;
        };
        /**
         * SaturatedCoverageOptions
         * @description Items that cover the stream, where each part of it counts only until it has had enough.
         */
        SaturatedCoverageOptions: {
            /**
             * Type
             * @default saturated_coverage
             * @constant
             */
            type?: "saturated_coverage";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Alpha
             * @description An item has had enough at this fraction of its similarity to the whole stream. Far above
             *     k / (the number of items), none ever has, and the members are simply the most central.
             * @default 0.1
             */
            alpha?: number;
        };
        /**
         * ScoreOptions
         * @description The highest scores: the sum of a numeric field. In a mixture it stands for relevance.
         */
        ScoreOptions: {
            /**
             * Type
             * @default score
             * @constant
             */
            type?: "score";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
            /**
             * Field
             * @default score
             */
            field?: string;
        };
        /** SelectionEffort */
        SelectionEffort: {
            /**
             * Evaluations
             * @description Of a candidate's gain.
             */
            evaluations: number;
            /**
             * Candidates
             * @description The items that the solver chose among.
             */
            candidates: number;
            /**
             * Rows
             * @description The items that its sums ran over.
             */
            rows: number;
        };
        /** SelectionSpec */
        SelectionSpec: {
            /**
             * K
             * @description The most items to pick.
             */
            k: number;
            /**
             * Objective
             * @description What makes a selection good.
             * @default {
             *       "type": "facility_location",
             *       "kernel": "rbf",
             *       "bandwidth": "auto"
             *     }
             */
            objective?: components["schemas"]["FacilityLocationOptions"] | components["schemas"]["LogDetOptions"] | components["schemas"]["FeatureBasedOptions"] | components["schemas"]["MaxCoverageOptions"] | components["schemas"]["ProbabilisticCoverageOptions"] | components["schemas"]["SaturatedCoverageOptions"] | components["schemas"]["GraphCutOptions"] | components["schemas"]["SumRedundancyOptions"] | components["schemas"]["ScoreOptions"] | components["schemas"]["LearnedOptions"] | components["schemas"]["CustomObjectiveOptions"] | components["schemas"]["MixtureOptions"] | ("facility_location" | "log_det" | "feature_based" | "max_coverage" | "probabilistic_coverage" | "saturated_coverage" | "graph_cut" | "sum_redundancy" | "score" | "learned" | "custom" | "mixture");
            /**
             * Solver
             * @default {
             *       "type": "lazy"
             *     }
             */
            solver?: components["schemas"]["Lazy"] | components["schemas"]["Naive"] | components["schemas"]["ApproximateLazy"] | components["schemas"]["TwoStage"] | components["schemas"]["Stochastic"] | components["schemas"]["Sample"] | components["schemas"]["GreeDi"] | components["schemas"]["Modular"] | components["schemas"]["Bidirectional"] | components["schemas"]["Random"] | components["schemas"]["Custom"] | ("lazy" | "naive" | "approximate_lazy" | "two_stage" | "stochastic" | "sample" | "greedi" | "modular" | "bidirectional" | "random" | "custom");
            /**
             * Polish
             * @description Afterwards, swap picks for other items while that raises the value.
             * @default false
             */
            polish?: boolean;
            /**
             * Initial
             * @description The indices of items that you have already. The picks are judged by what they add.
             * @default []
             */
            initial?: number[];
            /**
             * Input
             * @description By default, what the first item has: a `vector`, else a `text`, else it is a record.
             */
            input?: components["schemas"]["VectorInput"] | components["schemas"]["TextInput"] | components["schemas"]["RecordInput"] | components["schemas"]["SparseInput"] | components["schemas"]["TagsInput"] | ("vector" | "text" | "record" | "sparse" | "tags") | null;
            /** @description A limit on the sum of the picks' costs. A number stands for its `total`. */
            budget?: components["schemas"]["Budget"] | number | null;
            /** @description A limit on the picks of each group. A number stands for its `most`. */
            quotas?: components["schemas"]["sieved__core__constraints__Quotas"] | number | null;
            /**
             * Shares
             * @description Also work out the fraction of the items that is nearest to each pick.
             * @default false
             */
            shares?: boolean;
            /**
             * Seed
             * @default 0
             */
            seed?: number | bigint;
        };
        /** SetsPage */
        SetsPage: {
            /**
             * Batch
             * @description Send it back with the values.
             */
            batch: string;
            /** Start */
            start: number;
            /**
             * Count
             * @description 0 if the learner is done, or others hold all the sets that are left in this batch.
             */
            count: number;
            /**
             * Sets
             * @description Each lists its elements by name.
             */
            sets?: (string | number)[][] | null;
            /**
             * Packed
             * @description Base64 of ceil(n / 8) bytes for each set. Element i is bit i % 8 of byte i // 8.
             */
            packed?: string | null;
        };
        /**
         * SieveStreamingOptions
         * @description Keeps a set for each guess v, which takes the items that gain (v/2 - f(S)) / (k - |S|).
         */
        SieveStreamingOptions: {
            /**
             * Type
             * @default sieve_streaming
             * @constant
             */
            type?: "sieve_streaming";
            /**
             * Max Gain
             * @description The largest value of a single item. By default the objective's own, or the largest so far.
             */
            max_gain?: number | null;
            /**
             * Epsilon
             * @description Neighbouring thresholds differ by a factor of 1 + epsilon.
             * @default 0.1
             */
            epsilon?: number;
        };
        /**
         * SieveStreamingPPOptions
         * @description Keeps a set for each power of 1 + epsilon, which takes the items that gain that much.
         */
        SieveStreamingPPOptions: {
            /**
             * Type
             * @default sieve_streaming_pp
             * @constant
             */
            type?: "sieve_streaming_pp";
            /**
             * Max Gain
             * @description The largest value of a single item. By default the objective's own, or the largest so far.
             */
            max_gain?: number | null;
            /**
             * Epsilon
             * @description Neighbouring thresholds differ by a factor of 1 + epsilon.
             * @default 0.1
             */
            epsilon?: number;
            /**
             * Top Up
             * @description Give the places that the best set leaves free to other items held. Not in the paper.
             * @default false
             */
            top_up?: boolean;
        };
        /** Sketch */
        Sketch: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Estimate
             * @description distinct: how many keys.
             */
            estimate?: number | null;
            /**
             * Missing
             * @description distinct, heavy_hitters: the items whose key was null or empty.
             */
            missing?: number | null;
            /**
             * Total
             * @description heavy_hitters: the sum of all counts.
             */
            total?: number | null;
            /**
             * Held
             * @description neighbors: how many items can be found.
             */
            held?: number | null;
            /**
             * Duplicate Rate
             * @description neighbors: the fraction of the stream that had a held item within the radius.
             */
            duplicate_rate?: number | null;
            /** Nodes */
            nodes?: number | null;
            /**
             * Weight
             * @description graph: of all edges.
             */
            weight?: number | null;
            /**
             * Name
             * @example users
             */
            name: string;
            /**
             * Bytes
             * @description The size of its state.
             */
            bytes: number;
            spec: components["schemas"]["SketchSpec"];
            /**
             * Top
             * @description heavy_hitters: the largest count first.
             */
            top?: components["schemas"]["KeyCount"][] | null;
            /**
             * Others
             * @description heavy_hitters: no key that `top` leaves out has a larger count.
             */
            others?: number | null;
            /**
             * Fitted
             * @description neighbors: the input, and the tables that were chosen.
             */
            fitted?: {
                [key: string]: unknown;
            } | null;
            sparsifier?: components["schemas"]["SparsifierOutline"] | null;
        };
        /** SketchAnswer */
        SketchAnswer: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /** Estimate */
            estimate?: number | null;
            /** Missing */
            missing?: number | null;
            /** Counts */
            counts?: components["schemas"]["KeyCount"][] | null;
            /** Results */
            results?: components["schemas"]["Neighbors"][] | null;
            /** Radius */
            radius?: number | null;
            /**
             * Recall
             * @description The least chance that an item within the radius is found.
             */
            recall?: number | null;
            /**
             * Weight
             * @description Of `cut`.
             */
            weight?: number | null;
            /** Unknown */
            unknown?: number | null;
            /** Cuts */
            cuts?: components["schemas"]["Cut"][] | null;
            /** Method */
            method?: ("exact" | "sketch" | "sparsifier") | null;
        };
        /** SketchErased */
        SketchErased: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Estimate
             * @description distinct: how many keys.
             */
            estimate?: number | null;
            /**
             * Missing
             * @description distinct, heavy_hitters: the items whose key was null or empty.
             */
            missing?: number | null;
            /**
             * Total
             * @description heavy_hitters: the sum of all counts.
             */
            total?: number | null;
            /**
             * Held
             * @description neighbors: how many items can be found.
             */
            held?: number | null;
            /**
             * Duplicate Rate
             * @description neighbors: the fraction of the stream that had a held item within the radius.
             */
            duplicate_rate?: number | null;
            /** Nodes */
            nodes?: number | null;
            /**
             * Weight
             * @description graph: of all edges.
             */
            weight?: number | null;
            /** Erased */
            erased: number;
        };
        /** SketchFigures */
        SketchFigures: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Estimate
             * @description distinct: how many keys.
             */
            estimate?: number | null;
            /**
             * Missing
             * @description distinct, heavy_hitters: the items whose key was null or empty.
             */
            missing?: number | null;
            /**
             * Total
             * @description heavy_hitters: the sum of all counts.
             */
            total?: number | null;
            /**
             * Held
             * @description neighbors: how many items can be found.
             */
            held?: number | null;
            /**
             * Duplicate Rate
             * @description neighbors: the fraction of the stream that had a held item within the radius.
             */
            duplicate_rate?: number | null;
            /** Nodes */
            nodes?: number | null;
            /**
             * Weight
             * @description graph: of all edges.
             */
            weight?: number | null;
        };
        /** SketchIngested */
        SketchIngested: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Estimate
             * @description distinct: how many keys.
             */
            estimate?: number | null;
            /**
             * Missing
             * @description distinct, heavy_hitters: the items whose key was null or empty.
             */
            missing?: number | null;
            /**
             * Total
             * @description heavy_hitters: the sum of all counts.
             */
            total?: number | null;
            /**
             * Held
             * @description neighbors: how many items can be found.
             */
            held?: number | null;
            /**
             * Duplicate Rate
             * @description neighbors: the fraction of the stream that had a held item within the radius.
             */
            duplicate_rate?: number | null;
            /** Nodes */
            nodes?: number | null;
            /**
             * Weight
             * @description graph: of all edges.
             */
            weight?: number | null;
            /**
             * Ingested
             * @example 1000
             */
            ingested: number;
            /**
             * Skipped
             * @description Only with `on_error=skip`.
             */
            skipped?: number | null;
            /**
             * Errors
             * @description Of the first 100 that were skipped.
             */
            errors?: components["schemas"]["Skipped"][] | null;
        };
        /** SketchIngestedFile */
        SketchIngestedFile: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Estimate
             * @description distinct: how many keys.
             */
            estimate?: number | null;
            /**
             * Missing
             * @description distinct, heavy_hitters: the items whose key was null or empty.
             */
            missing?: number | null;
            /**
             * Total
             * @description heavy_hitters: the sum of all counts.
             */
            total?: number | null;
            /**
             * Held
             * @description neighbors: how many items can be found.
             */
            held?: number | null;
            /**
             * Duplicate Rate
             * @description neighbors: the fraction of the stream that had a held item within the radius.
             */
            duplicate_rate?: number | null;
            /** Nodes */
            nodes?: number | null;
            /**
             * Weight
             * @description graph: of all edges.
             */
            weight?: number | null;
            /**
             * Ingested
             * @example 1000
             */
            ingested: number;
            /**
             * Skipped
             * @description Only with `on_error=skip`.
             */
            skipped?: number | null;
            /**
             * Errors
             * @description Of the first 100 that were skipped.
             */
            errors?: components["schemas"]["Skipped"][] | null;
            /**
             * Format
             * @example csv
             */
            format: string;
        };
        /** SketchMerged */
        SketchMerged: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Estimate
             * @description distinct: how many keys.
             */
            estimate?: number | null;
            /**
             * Missing
             * @description distinct, heavy_hitters: the items whose key was null or empty.
             */
            missing?: number | null;
            /**
             * Total
             * @description heavy_hitters: the sum of all counts.
             */
            total?: number | null;
            /**
             * Held
             * @description neighbors: how many items can be found.
             */
            held?: number | null;
            /**
             * Duplicate Rate
             * @description neighbors: the fraction of the stream that had a held item within the radius.
             */
            duplicate_rate?: number | null;
            /** Nodes */
            nodes?: number | null;
            /**
             * Weight
             * @description graph: of all edges.
             */
            weight?: number | null;
            /**
             * Merged
             * @description The items that the others had seen.
             */
            merged: number;
        };
        /** SketchOutline */
        SketchOutline: {
            /** Lower */
            lower?: number | null;
            /**
             * Upper
             * @description With `lower`, the bounds of `estimate`, of `duplicate_rate` or of a cut's `weight`.
             */
            upper?: number | null;
            /**
             * Confidence
             * @description How often the bounds hold.
             */
            confidence?: number | null;
            /** Exact */
            exact?: boolean | null;
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Estimate
             * @description distinct: how many keys.
             */
            estimate?: number | null;
            /**
             * Missing
             * @description distinct, heavy_hitters: the items whose key was null or empty.
             */
            missing?: number | null;
            /**
             * Total
             * @description heavy_hitters: the sum of all counts.
             */
            total?: number | null;
            /**
             * Held
             * @description neighbors: how many items can be found.
             */
            held?: number | null;
            /**
             * Duplicate Rate
             * @description neighbors: the fraction of the stream that had a held item within the radius.
             */
            duplicate_rate?: number | null;
            /** Nodes */
            nodes?: number | null;
            /**
             * Weight
             * @description graph: of all edges.
             */
            weight?: number | null;
            /**
             * Name
             * @example users
             */
            name: string;
            /**
             * Bytes
             * @description The size of its state.
             */
            bytes: number;
            spec: components["schemas"]["SketchSpec"];
        };
        /** SketchPage */
        SketchPage: {
            /**
             * Next
             * @description Pass it as `cursor` for the next page. Null on the last.
             */
            next: string | null;
            /** Sketches */
            sketches: components["schemas"]["SketchOutline"][];
        };
        /** SketchSpec */
        SketchSpec: components["schemas"]["DistinctOptions"] | components["schemas"]["HeavyHittersOptions"] | components["schemas"]["NeighborsOptions"] | components["schemas"]["GraphOptions"];
        /** Skipped */
        Skipped: {
            /** Item */
            item: number;
            /** Field */
            field: string | null;
            /** Code */
            code: string;
            /** Cause */
            cause: string;
        };
        /** SolverEntry */
        SolverEntry: {
            /** Type */
            type: string;
            /** Description */
            description: string;
            /**
             * Parameters
             * @description The JSON Schema of each, with its default.
             */
            parameters: {
                [key: string]: unknown;
            };
            /**
             * Guarantee
             * @description For a monotone submodular objective, with no budget or quotas.
             */
            guarantee: string;
        };
        /** Solvers */
        Solvers: {
            /** Solvers */
            solvers: components["schemas"]["SolverEntry"][];
        };
        /**
         * SparseInput
         * @description Items that hold {"indices": [...], "values": [...]}, or an object of weights by name.
         */
        SparseInput: {
            /**
             * Type
             * @default sparse
             * @constant
             */
            type?: "sparse";
            /**
             * Field
             * @description With `*`, the item itself is that object, less its id, cost, group, score and time.
             * @default sparse
             */
            field?: string;
            /**
             * Id Field
             * @default id
             */
            id_field?: string;
        };
        /** SparseVector */
        SparseVector: {
            /** Indices */
            indices: (number | bigint)[];
            /** Values */
            values: number[];
        };
        /** Sparsifier */
        Sparsifier: {
            /** Edges */
            edges: components["schemas"]["Edge"][];
        };
        /** SparsifierOutline */
        SparsifierOutline: {
            /** Available */
            available: boolean;
            /** Most Edges */
            most_edges: number;
        };
        /** Spending */
        Spending: {
            /** Epsilon */
            epsilon: number;
            /** Delta */
            delta: number;
        };
        /** Status */
        Status: {
            /**
             * Status
             * @example ok
             */
            status: string;
        };
        /**
         * Stochastic
         * @description At each step, the best of n / k x ln(1 / `epsilon`) items drawn at random.
         */
        Stochastic: {
            /**
             * Type
             * @default stochastic
             * @constant
             */
            type?: "stochastic";
            /**
             * Epsilon
             * @default 0.1
             */
            epsilon?: number;
        };
        /**
         * StoredModel
         * @description Stands for a model, which is kept beside the spec.
         */
        StoredModel: {
            /** Digest */
            digest: string;
            /** N */
            n: number;
            /** Coefficients */
            coefficients: number;
            /**
             * Status
             * @enum {string}
             */
            status: "exact" | "approximate" | "failed" | "capped";
            /** Error */
            error: number;
            /** Is Coverage */
            is_coverage: boolean;
        };
        /**
         * StoredReference
         * @description The items are with the state, as a spec is repeated in every list and event.
         */
        StoredReference: {
            /** Count */
            count: number;
            /** Digest */
            digest: string;
        };
        /**
         * StreamGreedyOptions
         * @description Takes the first k items, and then makes an item's best swap if that gains `min_gain`.
         */
        StreamGreedyOptions: {
            /**
             * Type
             * @default stream_greedy
             * @constant
             */
            type?: "stream_greedy";
            /**
             * Min Gain
             * @description What a swap must gain.
             * @default 0.00001
             */
            min_gain?: number;
        };
        /** SubscriptionPage */
        SubscriptionPage: {
            /**
             * Next
             * @description Pass it as `cursor` for the next page. Null on the last.
             */
            next: string | null;
            /** Subscriptions */
            subscriptions: components["schemas"]["SubscriptionStatus"][];
        };
        /** SubscriptionSpec */
        SubscriptionSpec: {
            /** Topic */
            topic: string;
            /**
             * Start
             * @default earliest
             * @enum {string}
             */
            start?: "earliest" | "latest";
            /**
             * Summary
             * @description The summary to feed. With a route to tenants it is by default named as the subscription.
             */
            summary?: string | null;
            /**
             * Sketch
             * @description In place of `summary`.
             */
            sketch?: string | null;
            /**
             * Private Summary
             * @description In place of `summary`. Bad items are then always skipped, and the status has no counts.
             */
            private_summary?: string | null;
            /** Route */
            route?: components["schemas"]["KeyRoute"] | components["schemas"]["HeaderRoute"] | components["schemas"]["FieldRoute"] | ("key" | "header" | "field") | null;
            /**
             * Template
             * @description The spec for summaries or sketches that do not exist yet.
             */
            template?: (components["schemas"]["SummarySpec"] | (components["schemas"]["DistinctOptions"] | components["schemas"]["HeavyHittersOptions"] | components["schemas"]["NeighborsOptions"] | components["schemas"]["GraphOptions"])) | null;
            /**
             * Max Summaries
             * @description The most that it may make from the template.
             * @default 1000
             */
            max_summaries?: number;
            /**
             * Content Type
             * @description For messages with no content-type header.
             * @default application/json
             */
            content_type?: string;
            /**
             * On Error
             * @description With `skip`, a bad item does not take the other items of its message with it.
             * @default fail
             * @enum {string}
             */
            on_error?: "fail" | "skip";
            /** Dead Letter Topic */
            dead_letter_topic?: string | null;
            /**
             * Pause After Misfits
             * @description So many messages of the wrong shape in a row pause their partition. 0 never does.
             * @default 100
             */
            pause_after_misfits?: number;
            /**
             * Paused
             * @default false
             */
            paused?: boolean;
        };
        /** SubscriptionStatus */
        SubscriptionStatus: {
            /** Name */
            name: string;
            spec: components["schemas"]["SubscriptionSpec"];
            /**
             * Group
             * @description Its Kafka consumer group.
             */
            group: string;
            /**
             * State
             * @description `paused` needs something of you; `waiting` needs a worker, the broker or the topic.
             * @enum {string}
             */
            state: "running" | "paused" | "waiting";
            /** Reason */
            reason: string | null;
            /**
             * Consumed
             * @description Messages passed, with the skipped and the tombstones. For a private summary, every count is
             *     null and every list is empty.
             */
            consumed: number | null;
            /**
             * Ingested
             * @description Items.
             */
            ingested: number | null;
            /** Skipped */
            skipped: number | null;
            /** Tombstones */
            tombstones: number | null;
            /**
             * Lost
             * @description Offsets that were deleted before they were read.
             */
            lost: number | null;
            /**
             * Lag
             * @description Offsets still to read in all partitions. Null until it is known.
             */
            lag: number | null;
            /** Partitions */
            partitions: components["schemas"]["PartitionStatus"][];
            /**
             * Errors
             * @description The latest skipped messages.
             */
            errors: components["schemas"]["BadMessage"][];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * Subset
         * @description Its lists are in the order of picking.
         */
        Subset: {
            /** Indices */
            indices: (number | bigint)[];
            /** Gains */
            gains: number[];
            /**
             * Value
             * @description On all the items, and beyond that of the initial ones.
             */
            value: number;
            /**
             * Exact
             * @description Whether the solver had all the items, and not a shortlist and a sample.
             */
            exact: boolean;
            guarantee: components["schemas"]["Guarantee"] | null;
            effort: components["schemas"]["SelectionEffort"];
            /** Seen */
            seen: number;
            /** Items */
            items: components["schemas"]["Exemplar"][];
            fitted: components["schemas"]["Fitted"];
            spec: components["schemas"]["SelectionSpec"];
        };
        /**
         * SumRedundancyOptions
         * @description Items that are unlike each other: minus the sum of the members' similarities.
         */
        SumRedundancyOptions: {
            /**
             * Type
             * @default sum_redundancy
             * @constant
             */
            type?: "sum_redundancy";
            /**
             * Kernel
             * @description `rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths.
             * @default rbf
             * @enum {string}
             */
            kernel?: "rbf" | "cosine";
            /**
             * Bandwidth
             * @description For `rbf`. `auto` follows the median squared distance between items that differ.
             * @default auto
             */
            bandwidth?: number | "auto";
        };
        /** Summary */
        Summary: {
            /**
             * Name
             * @example tickets
             */
            name: string;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Bytes
             * @description The size of its state.
             * @example 1800000
             */
            bytes: number;
            spec: components["schemas"]["SummarySpec"];
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @example 0.87
             */
            value: number;
            fitted: components["schemas"]["Fitted"];
            /** @description Null unless its conditions hold. */
            guarantee: components["schemas"]["Guarantee"] | null;
            guarantee_terms: components["schemas"]["GuaranteeTerms"];
            window: components["schemas"]["Window"] | null;
            /**
             * Known
             * @description How many items were given as known.
             */
            known: number;
            effort: components["schemas"]["Effort"];
            /**
             * Items
             * @description Largest gain first.
             */
            items: components["schemas"]["Exemplar"][];
        };
        /** SummaryOutline */
        SummaryOutline: {
            /**
             * Name
             * @example tickets
             */
            name: string;
            /**
             * Version
             * @example 25
             */
            version: number;
            /**
             * Bytes
             * @description The size of its state.
             * @example 1800000
             */
            bytes: number;
            spec: components["schemas"]["SummarySpec"];
            /**
             * Seen
             * @example 25000
             */
            seen: number;
            /**
             * Value
             * @example 0.87
             */
            value: number;
        };
        /** SummaryPage */
        SummaryPage: {
            /**
             * Next
             * @description Pass it as `cursor` for the next page. Null on the last.
             */
            next: string | null;
            /** Summaries */
            summaries: components["schemas"]["SummaryOutline"][];
        };
        /** SummarySpec */
        SummarySpec: {
            /**
             * K
             * @description The most items to keep.
             */
            k: number;
            /**
             * Objective
             * @description What makes a summary good.
             * @default {
             *       "type": "facility_location",
             *       "kernel": "rbf",
             *       "bandwidth": "auto"
             *     }
             */
            objective?: components["schemas"]["FacilityLocationOptions"] | components["schemas"]["LogDetOptions"] | components["schemas"]["FeatureBasedOptions"] | components["schemas"]["MaxCoverageOptions"] | components["schemas"]["ProbabilisticCoverageOptions"] | components["schemas"]["SaturatedCoverageOptions"] | components["schemas"]["GraphCutOptions"] | components["schemas"]["SumRedundancyOptions"] | components["schemas"]["ScoreOptions"] | components["schemas"]["LearnedOptions"] | components["schemas"]["CustomObjectiveOptions"] | components["schemas"]["MixtureOptions"] | ("facility_location" | "log_det" | "feature_based" | "max_coverage" | "probabilistic_coverage" | "saturated_coverage" | "graph_cut" | "sum_redundancy" | "score" | "learned" | "custom" | "mixture");
            /**
             * Algorithm
             * @default {
             *       "type": "three_sieves",
             *       "epsilon": 0.01,
             *       "patience": 100
             *     }
             */
            algorithm?: components["schemas"]["ThreeSievesOptions"] | components["schemas"]["SieveStreamingPPOptions"] | components["schemas"]["SieveStreamingOptions"] | components["schemas"]["SalsaOptions"] | components["schemas"]["PreemptionOptions"] | components["schemas"]["StreamGreedyOptions"] | components["schemas"]["IndependentSetImprovementOptions"] | components["schemas"]["QuickStreamOptions"] | components["schemas"]["RandomOptions"] | components["schemas"]["DensitySwapsOptions"] | components["schemas"]["CustomAlgorithmOptions"] | ("three_sieves" | "sieve_streaming_pp" | "sieve_streaming" | "salsa" | "preemption" | "stream_greedy" | "independent_set_improvement" | "quick_stream" | "random" | "density_swaps" | "custom");
            /**
             * Refine
             * @description Keep the summary full and improving. Without it, the algorithm runs alone.
             * @default true
             */
            refine?: boolean;
            /**
             * Input
             * @description By default, what the first item has: a `vector`, else a `text`, else it is a record.
             */
            input?: components["schemas"]["VectorInput"] | components["schemas"]["TextInput"] | components["schemas"]["RecordInput"] | components["schemas"]["SparseInput"] | components["schemas"]["TagsInput"] | ("vector" | "text" | "record" | "sparse" | "tags") | null;
            /** @description Summarize only the latest items. */
            window?: components["schemas"]["WindowSpec"] | null;
            /** @description A limit on the sum of the items' costs. A number stands for its `total`. */
            budget?: components["schemas"]["Budget"] | number | null;
            /** @description A limit on the items of each group. A number stands for its `most`. */
            quotas?: components["schemas"]["sieved__core__constraints__Quotas"] | number | null;
            /**
             * Sample Size
             * @description Rows in the sample behind facility location, shares and the `auto` bandwidth.
             */
            sample_size?: number | null;
            /**
             * Seed
             * @default 0
             */
            seed?: number | bigint;
        };
        /**
         * TagsInput
         * @description Items that hold a list of strings or integers.
         */
        TagsInput: {
            /**
             * Type
             * @default tags
             * @constant
             */
            type?: "tags";
            /**
             * Field
             * @default tags
             */
            field?: string;
            /**
             * Id Field
             * @default id
             */
            id_field?: string;
        };
        /** Tenant */
        Tenant: {
            /** Name */
            name: string;
            /** Keys */
            keys: components["schemas"]["KeyRecord"][];
            spec: components["schemas"]["TenantSpec"];
            usage: components["schemas"]["Usage"];
        };
        /** TenantPage */
        TenantPage: {
            /**
             * Next
             * @description Pass it as `cursor` for the next page. Null on the last.
             */
            next: string | null;
            /** Tenants */
            tenants: components["schemas"]["Named"][];
        };
        /** TenantSpec */
        TenantSpec: {
            /**
             * @default {
             *       "read": [],
             *       "write": []
             *     }
             */
            topics?: components["schemas"]["Topics"];
            /** @default {} */
            quotas?: components["schemas"]["sieved__engine__tenants__Quotas"];
        };
        /**
         * TextInput
         * @description Items that hold a text, bare strings, and lines.
         */
        TextInput: {
            /**
             * Type
             * @default text
             * @constant
             */
            type?: "text";
            /**
             * Field
             * @default text
             */
            field?: string;
            /**
             * Encoder
             * @default {
             *       "type": "hashing",
             *       "version": 1
             *     }
             */
            encoder?: components["schemas"]["HashingEncoder"] | components["schemas"]["ModelEncoder"] | ("hashing" | "model") | string;
            /**
             * Id Field
             * @default id
             */
            id_field?: string;
        };
        /**
         * ThreeSievesOptions
         * @description Takes an item if it gains (v/2 - f(S)) / (k - |S|), and lowers v as patience ends.
         */
        ThreeSievesOptions: {
            /**
             * Type
             * @default three_sieves
             * @constant
             */
            type?: "three_sieves";
            /**
             * Max Gain
             * @description The largest value of a single item. By default the objective's own, or the largest so far.
             */
            max_gain?: number | null;
            /**
             * Epsilon
             * @description v moves down the powers of 1 + epsilon.
             * @default 0.01
             */
            epsilon?: number;
            /**
             * Patience
             * @description How many candidates in a row are refused before v drops.
             * @default 100
             */
            patience?: number;
        };
        /**
         * Topics
         * @description Names, or prefixes that end in `*`.
         */
        Topics: {
            /** Read */
            read?: string[];
            /**
             * Write
             * @description For dead letters.
             */
            write?: string[];
        };
        /** Traits */
        Traits: {
            /**
             * Monotone
             * @description No item lowers the value.
             */
            monotone: boolean;
            /**
             * Submodular
             * @description No gain rises as the set grows.
             */
            submodular: boolean;
            /**
             * Sampled
             * @description It sums over all the items, so a summary estimates it on a sample.
             */
            sampled: boolean;
            /**
             * Compares
             * @description It rests on the kernel.
             */
            compares: boolean;
        };
        /**
         * TwoStage
         * @description `first` makes the first `picks`, and `then` the rest.
         */
        TwoStage: {
            /**
             * Type
             * @default two_stage
             * @constant
             */
            type?: "two_stage";
            /**
             * Picks
             * @default 10
             */
            picks?: number;
            /**
             * First
             * @default {
             *       "type": "naive"
             *     }
             */
            first?: components["schemas"]["Lazy"] | components["schemas"]["Naive"] | components["schemas"]["ApproximateLazy"] | components["schemas"]["Stochastic"] | components["schemas"]["Modular"] | components["schemas"]["Random"] | ("lazy" | "naive" | "approximate_lazy" | "stochastic" | "modular" | "random");
            /**
             * Then
             * @default {
             *       "type": "lazy"
             *     }
             */
            then?: components["schemas"]["Lazy"] | components["schemas"]["Naive"] | components["schemas"]["ApproximateLazy"] | components["schemas"]["Stochastic"] | components["schemas"]["Modular"] | components["schemas"]["Random"] | ("lazy" | "naive" | "approximate_lazy" | "stochastic" | "modular" | "random");
        };
        /** Usage */
        Usage: {
            /**
             * Summaries
             * @default 0
             */
            summaries?: number;
            /**
             * Bytes
             * @default 0
             */
            bytes?: number;
        };
        /** UsedField */
        UsedField: {
            /** Name */
            name: string;
            /**
             * Type
             * @enum {string}
             */
            type: "number" | "category" | "text";
            /** Mean */
            mean?: number | null;
            /** Scale */
            scale?: number | null;
        };
        /**
         * Utility
         * @description A record gets max(0, 1 - distance / scale) from the nearest of the chosen candidates.
         */
        Utility: {
            /**
             * Metric
             * @default l2
             * @enum {string}
             */
            metric?: "l2" | "l1" | "linf" | "cosine";
            /**
             * Scale
             * @description By default the distance across the candidates' bounding box, or 1 for cosine.
             */
            scale?: number | null;
            /**
             * Cost
             * @description What each person loses for each chosen candidate, or the candidates' field that says so.
             * @default 0
             */
            cost?: number | string;
        };
        /**
         * VectorInput
         * @description Items that hold a vector.
         */
        VectorInput: {
            /**
             * Type
             * @default vector
             * @constant
             */
            type?: "vector";
            /**
             * Field
             * @description Where an item keeps its vector. Dots lead into nested objects.
             * @default vector
             */
            field?: string;
            /**
             * Dimension
             * @description By default, that of the first item.
             */
            dimension?: number | null;
            /**
             * Id Field
             * @default id
             */
            id_field?: string;
        };
        /** Window */
        Window: {
            /**
             * Items
             * @description How many it covers now.
             */
            items: number;
            /**
             * Start
             * @description A position, or seconds since 1970. Null while it is empty.
             */
            start: number | null;
            /** End */
            end: number | null;
            /** Late */
            late: number;
            /** Early */
            early: number;
        };
        /** WindowSpec */
        WindowSpec: {
            /**
             * Items
             * @description The latest so many items.
             */
            items?: number | null;
            /**
             * Seconds
             * @description The items of the latest so many seconds.
             */
            seconds?: number | null;
            /**
             * Time Field
             * @description Where an item says when it happened. Without it, the time of arrival counts.
             */
            time_field?: string | null;
            /**
             * Time Format
             * @description A `strptime` format, for times that could be read in two ways.
             */
            time_format?: string | null;
        };
        /**
         * Quotas
         * @description At most so many items of each group.
         */
        sieved__core__constraints__Quotas: {
            /** Most */
            most: number;
            /**
             * Field
             * @default group
             */
            field?: string;
            /**
             * Groups
             * @description Other numbers for some groups, by name.
             * @default {}
             */
            groups?: {
                [key: string]: number;
            };
        };
        /**
         * Quotas
         * @description null is no limit.
         */
        sieved__engine__tenants__Quotas: {
            /** Summaries */
            summaries?: number | null;
            /**
             * Bytes
             * @description The state of all its summaries.
             */
            bytes?: number | null;
            /** Requests Per Second */
            requests_per_second?: number | null;
        };
        /** Evaluation */
        Evaluation: {
            /**
             * Sets
             * @description Each lists its elements by name.
             * @default null
             */
            sets?: (string | number)[][] | null;
            /**
             * Packed
             * @description Or else as bits, in the form of a page's.
             * @default null
             */
            packed?: string | null;
        };
        /**
         * Item
         * @description Any JSON object. The spec's `input` can name other fields for the vector and the id.
         */
        Item: {
            /**
             * Id
             * @description A label, not a unique key. By default the item's position.
             * @default null
             */
            id?: string | (number | bigint) | null;
            /**
             * Vector
             * @default null
             */
            vector?: number[] | string | null;
            /**
             * Text
             * @default null
             */
            text?: string | null;
        } & {
            [key: string]: unknown;
        };
        /**
         * Items
         * @description One item, or a list of them. A string and a bare list of numbers are items too.
         */
        Items: components["schemas"]["Item"] | string | number[] | (components["schemas"]["Item"] | string | number[])[];
        /** KeySpec */
        KeySpec: {
            /**
             * Role
             * @enum {string}
             */
            role: "read" | "write";
        };
        /** Merge */
        Merge: {
            /**
             * From
             * @description Their names.
             */
            from: string | string[];
        };
        /** Problem */
        Problem: {
            /**
             * Type
             * @default about:blank
             */
            type?: string;
            /**
             * Title
             * @example Unprocessable Entity
             */
            title: string;
            /**
             * Status
             * @example 422
             */
            status: number;
            /**
             * Code
             * @description Stable, for programs.
             * @example invalid_item
             */
            code: string;
            /**
             * Detail
             * @example item 7, field 'vector': element 2 is null, not a number
             */
            detail: string;
            /**
             * Item
             * @description The index in the batch of the item at fault.
             * @default null
             */
            item?: number | null;
            /**
             * Field
             * @default null
             */
            field?: string | null;
            /**
             * Ingested
             * @description A file's items that went in before the fault.
             * @default null
             */
            ingested?: number | null;
        };
        /** ReleaseRequest */
        ReleaseRequest: {
            /**
             * Epsilon
             * @description What this release spends.
             */
            epsilon: number;
            /**
             * Delta
             * @description Spent only by the methods that need it.
             * @default 0
             */
            delta?: number;
            /**
             * Method
             * @default greedy
             * @enum {string}
             */
            method?: "greedy" | "continuous" | "measured" | "basic_composition" | "advanced_composition";
            /**
             * Subsample
             * @description Without it, `greedy`, `continuous` and `measured` add more noise, and need a `delta`.
             * @default true
             */
            subsample?: boolean;
            /**
             * Rounds
             * @description Of `continuous` and `measured`. More are more exact, and each is noisier.
             * @default 5
             */
            rounds?: number;
            /**
             * Samples
             * @description The random sets that those two draw, for each round.
             * @default 10
             */
            samples?: number;
        };
        /**
         * Quotas
         * @description At most so many items of each group.
         */
        Quotas: {
            /** Most */
            most: number;
            /**
             * Field
             * @default group
             */
            field?: string;
            /**
             * Groups
             * @description Other numbers for some groups, by name.
             * @default {}
             */
            groups?: {
                [key: string]: number;
            };
        };
        /** SelectionRequest */
        SelectionRequest: {
            /**
             * K
             * @description The most items to pick.
             */
            k: number;
            /**
             * Objective
             * @description What makes a selection good.
             * @default {
             *       "type": "facility_location",
             *       "kernel": "rbf",
             *       "bandwidth": "auto",
             *       "reference": null
             *     }
             */
            objective?: components["schemas"]["FacilityLocationOptions"] | components["schemas"]["LogDetOptions"] | components["schemas"]["FeatureBasedOptions"] | components["schemas"]["MaxCoverageOptions"] | components["schemas"]["ProbabilisticCoverageOptions"] | components["schemas"]["SaturatedCoverageOptions"] | components["schemas"]["GraphCutOptions"] | components["schemas"]["SumRedundancyOptions"] | components["schemas"]["ScoreOptions"] | components["schemas"]["LearnedOptions"] | components["schemas"]["CustomObjectiveOptions"] | components["schemas"]["MixtureOptions"] | ("facility_location" | "log_det" | "feature_based" | "max_coverage" | "probabilistic_coverage" | "saturated_coverage" | "graph_cut" | "sum_redundancy" | "score" | "learned" | "custom" | "mixture");
            /**
             * Solver
             * @default {
             *       "type": "lazy"
             *     }
             */
            solver?: components["schemas"]["Lazy"] | components["schemas"]["Naive"] | components["schemas"]["ApproximateLazy"] | components["schemas"]["TwoStage"] | components["schemas"]["Stochastic"] | components["schemas"]["Sample"] | components["schemas"]["GreeDi"] | components["schemas"]["Modular"] | components["schemas"]["Bidirectional"] | components["schemas"]["Random"] | components["schemas"]["Custom"] | ("lazy" | "naive" | "approximate_lazy" | "two_stage" | "stochastic" | "sample" | "greedi" | "modular" | "bidirectional" | "random" | "custom");
            /**
             * Polish
             * @description Afterwards, swap picks for other items while that raises the value.
             * @default false
             */
            polish?: boolean;
            /**
             * Initial
             * @description The indices of items that you have already. The picks are judged by what they add.
             * @default []
             */
            initial?: number[];
            /**
             * Input
             * @description By default, what the first item has: a `vector`, else a `text`, else it is a record.
             * @default null
             */
            input?: components["schemas"]["VectorInput"] | components["schemas"]["TextInput"] | components["schemas"]["RecordInput"] | components["schemas"]["SparseInput"] | components["schemas"]["TagsInput"] | ("vector" | "text" | "record" | "sparse" | "tags") | null;
            /**
             * @description A limit on the sum of the picks' costs. A number stands for its `total`.
             * @default null
             */
            budget?: components["schemas"]["Budget"] | number | null;
            /**
             * @description A limit on the picks of each group. A number stands for its `most`.
             * @default null
             */
            quotas?: components["schemas"]["Quotas"] | number | null;
            /**
             * Shares
             * @description Also work out the fraction of the items that is nearest to each pick.
             * @default false
             */
            shares?: boolean;
            /**
             * Seed
             * @default 0
             */
            seed?: number | bigint;
            /**
             * @description They may be left out where there are `similarities`.
             * @default null
             */
            items?: components["schemas"]["Items"] | null;
            /**
             * Similarities
             * @description A row for each item, in place of the kernel.
             * @default null
             */
            similarities?: (number[] | string)[] | null;
            /**
             * Costs
             * @description One for each item, in place of a field; and so are `groups` and `scores`.
             * @default null
             */
            costs?: number[] | null;
            /**
             * Groups
             * @default null
             */
            groups?: (string | number)[] | null;
            /**
             * Scores
             * @default null
             */
            scores?: number[] | null;
        };
        /** SketchQuery */
        SketchQuery: {
            /**
             * Confidence
             * @description distinct, graph: for the bounds.
             * @default null
             */
            confidence?: number | null;
            /**
             * Keys
             * @description heavy_hitters: those to count.
             * @default null
             */
            keys?: (string | number | boolean)[] | null;
            /**
             * @description neighbors: those to find neighbours of. heavy_hitters: those whose keys to count.
             * @default null
             */
            items?: components["schemas"]["Items"] | null;
            /**
             * Limit
             * @description neighbors: the most to give for each.
             * @default null
             */
            limit?: number | null;
            /**
             * Radius
             * @default null
             */
            radius?: number | null;
            /**
             * Cut
             * @description graph: the nodes on one side.
             * @default null
             */
            cut?: (string | number | boolean)[] | null;
            /**
             * Cuts
             * @default null
             */
            cuts?: (string | number | boolean)[][] | null;
            /**
             * Method
             * @default null
             */
            method?: ("auto" | "sketch" | "sparsifier") | null;
        };
        /** SetsRequest */
        SetsRequest: {
            /**
             * Limit
             * @description The most sets to hand out.
             * @default 1000
             */
            limit?: number;
            /**
             * Packed
             * @description Give them as bits, which is far quicker.
             * @default false
             */
            packed?: boolean;
            /**
             * Lease Seconds
             * @description For so long, or until they are answered, nobody else is given these sets.
             * @default 60
             */
            lease_seconds?: number;
        };
        /** Values */
        Values: {
            /** Batch */
            batch: string;
            /**
             * Start
             * @description The page's own, or more for a later part of it.
             */
            start: number;
            /**
             * Values
             * @description One for each set in turn, or base64 of them as little-endian float64.
             */
            values: number[] | string;
            /**
             * @description Also hand out the next page.
             * @default null
             */
            next?: components["schemas"]["SetsRequest"] | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    ingest: {
        parameters: {
            query?: {
                /** @description `skip` takes the good items, and reports the others. */
                on_error?: "fail" | "skip";
            };
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Items"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ingested"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_summary: {
        parameters: {
            query?: {
                vectors?: boolean;
                format?: ("json" | "csv") | null;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Summary"];
                    "text/csv": string;
                };
            };
            /** @description If-None-Match holds the current ETag */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_summary: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SummarySpec"];
            };
        };
        responses: {
            /** @description It exists with this spec */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Summary"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Summary"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_summary: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_summaries: {
        parameters: {
            query?: {
                cursor?: string;
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SummaryPage"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    watch_summary: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sketch_ingest: {
        parameters: {
            query?: {
                /** @description `skip` takes the good items, and reports the others. */
                on_error?: "fail" | "skip";
            };
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Items"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SketchIngested"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_sketch: {
        parameters: {
            query?: {
                brief?: boolean;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sketch"];
                };
            };
            /** @description If-None-Match holds the current ETag */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_sketch: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SketchSpec"];
            };
        };
        responses: {
            /** @description It exists with this spec */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sketch"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sketch"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_sketch: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_sketches: {
        parameters: {
            query?: {
                cursor?: string;
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SketchPage"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    watch_sketch: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    private_summary_ingest: {
        parameters: {
            query?: {
                /** @description `skip` takes the good items, and reports the others. */
                on_error?: "fail" | "skip";
            };
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Items"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrivateIngested"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_private_summary: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrivateSummary"];
                };
            };
            /** @description If-None-Match holds the current ETag */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_private_summary: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PrivateSpec"];
            };
        };
        responses: {
            /** @description It exists with this spec */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrivateSummary"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrivateSummary"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_private_summary: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_private_summaries: {
        parameters: {
            query?: {
                cursor?: string;
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrivateSummaryPage"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    watch_private_summary: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_learner: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Learner"];
                };
            };
            /** @description If-None-Match holds the current ETag */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_learner: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LearnerSpec"];
            };
        };
        responses: {
            /** @description It exists with this spec */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Learner"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Learner"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_learner: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_learners: {
        parameters: {
            query?: {
                cursor?: string;
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LearnerPage"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    watch_learner: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ingest_file: {
        parameters: {
            query?: {
                /** @description Its ending tells the format. Otherwise the content does. */
                filename?: string;
                format?: string | null;
                charset?: string | null;
                delimiter?: string | null;
                decimal?: string | null;
                header?: boolean;
                on_error?: "fail" | "skip";
            };
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IngestedFile"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sketch_ingest_file: {
        parameters: {
            query?: {
                /** @description Its ending tells the format. Otherwise the content does. */
                filename?: string;
                format?: string | null;
                charset?: string | null;
                delimiter?: string | null;
                decimal?: string | null;
                header?: boolean;
                on_error?: "fail" | "skip";
            };
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SketchIngestedFile"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    private_summary_ingest_file: {
        parameters: {
            query?: {
                /** @description Its ending tells the format. Otherwise the content does. */
                filename?: string;
                format?: string | null;
                charset?: string | null;
                delimiter?: string | null;
                decimal?: string | null;
                header?: boolean;
                on_error?: "fail" | "skip";
            };
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrivateIngestedFile"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    erase: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erased"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reset: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_snapshot: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_snapshot: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description It exists in this state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Summary"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Summary"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    merge: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Merge"];
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Merged"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sketch_erase: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SketchErased"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sketch_reset: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SketchFigures"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sketch_export_snapshot: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sketch_import_snapshot: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description It exists in this state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sketch"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sketch"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sketch_merge: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Merge"];
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SketchMerged"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    match: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Items"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Matches"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_history: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["History"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_map: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Map"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_pinned: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Items"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Given"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_known: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Items"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Given"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pin: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Given"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    unpin: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Given"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    query_sketch: {
        parameters: {
            query?: {
                limit?: string;
                radius?: string;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SketchQuery"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SketchAnswer"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_sparsifier: {
        parameters: {
            query?: {
                format?: ("json" | "csv") | null;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sparsifier"];
                    "text/csv": string;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_releases: {
        parameters: {
            query?: {
                cursor?: string;
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Releases"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    make_release: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReleaseRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Release"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_release: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                number: number;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Release"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    lease_sets: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetsRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Exchange"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    post_values: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Values"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Exchange"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    evaluate_sets: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Evaluation"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evaluated"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_coefficients: {
        parameters: {
            query?: {
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Coefficients"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_model: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_subscription: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubscriptionStatus"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    subscribe: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SubscriptionSpec"];
            };
        };
        responses: {
            /** @description It exists with this spec */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubscriptionStatus"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubscriptionStatus"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    unsubscribe: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_subscription: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": Record<string, never>;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubscriptionStatus"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_subscriptions: {
        parameters: {
            query?: {
                cursor?: string;
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubscriptionPage"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_tenant: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tenant"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_tenant: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TenantSpec"];
            };
        };
        responses: {
            /** @description It exists with this spec */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tenant"];
                };
            };
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tenant"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_tenant: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_tenant: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": Record<string, never>;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tenant"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tenants: {
        parameters: {
            query?: {
                cursor?: string;
                limit?: number;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TenantPage"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_keys: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Keys"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    issue_key: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KeySpec"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedKey"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_key: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path: {
                key_id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    select: {
        parameters: {
            query?: {
                k?: string;
                objective?: string;
                solver?: string;
                polish?: string;
                initial?: string;
                input?: string;
                budget?: string;
                quotas?: string;
                shares?: string;
                seed?: string;
                similarities?: string;
                costs?: string;
                groups?: string;
                scores?: string;
            };
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SelectionRequest"];
                /**
                 * @example {"id": "a", "vector": [0.5, 1.0]}
                 *     {"id": "b", "vector": [4.0, 0.25]}
                 */
                "application/x-ndjson": string;
                /**
                 * @example Disk 3 is full
                 *     User 17 logged in
                 */
                "text/plain": string;
                /**
                 * @example id,city,amount
                 *     a,Oslo,12.5
                 *     b,Lima,310
                 */
                "text/csv": string;
                "text/tab-separated-values": string;
                "application/x-npy": string;
                "application/vnd.apache.arrow.stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subset"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_objectives: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Objectives"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_solvers: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Solvers"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_algorithms: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Algorithms"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_about: {
        parameters: {
            query?: never;
            header?: {
                "X-Tenant"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["About"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
        };
    };
    readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
        };
    };
}
