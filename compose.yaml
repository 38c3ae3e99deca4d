name: bot24
services:
  bot24:
    build: .
    restart: unless-stopped
    ports:
      # Only this machine can reach it. WeChat needs "80:8024", or a proxy in front.
      - "127.0.0.1:8024:8024"
    volumes:
      - store:/data
    # Settings, as BOT24_WECHAT_TOKEN=… and the like: see docs/settings.md.
    env_file:
      - path: bot24.env
        required: false
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL

volumes:
  store:
