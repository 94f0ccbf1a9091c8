made_up: The made-up company cannot be connected to a CRM. Leave out `--org demo`.
missing_settings: "Not set: {names}. Add that to {file}, as docs/operate/sync.md shows."
bad_domain: FEISHU_DOMAIN must be feishu, lark or an address with https://. Correct it in .env.
moved: The settings now lead to another {crm} than the one that was connected. Put them back, or run `salescoach connect {name}` if this is meant.
