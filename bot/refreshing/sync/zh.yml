made_up: 演示公司不能连接 CRM。请去掉 `--org demo`。
missing_settings: 尚未设置：{names}。请按 docs/operate/sync.md 写入 {file}。
bad_domain: FEISHU_DOMAIN 只能是 feishu、lark 或以 https:// 开头的地址。请在 .env 中更正。
moved: 当前设置指向的 {crm} 不是之前连接的那个。请改回原设置；如果确实要更换，请运行 `salescoach connect {name}`。
