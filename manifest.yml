# The Slack app. docs/operate/slack.md says how to install it, and what to change for HTTP.
display_information:
  name: Salescoach
  description: Answers from your CRM, within each person's scope.
  background_color: "#1d3b53"

features:
  bot_user:
    display_name: Salescoach
    always_online: true
  app_home:
    home_tab_enabled: false
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  agent_view:
    agent_description: Ask about your pipeline, your customers and your calls.
  slash_commands:
    - command: /salescoach
      description: Ask about your pipeline or a customer
      usage_hint: what closes this month?
      should_escape: true

oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - assistant:write # the agent view and its suggested prompts
      - chat:write
      - commands
      - files:read # exports, documents, voice notes and photos
      - files:write # long results, drafts and charts
      - im:write # answers that belong in a DM
      # Questions and follow-ups, and looking for an answer before sending it again.
      - channels:history
      - groups:history
      - im:history
      - mpim:history
      # Who can read a conversation.
      - channels:read
      - groups:read
      - im:read
      - mpim:read
      # Who is asking, and who is a guest.
      - users:read
      - users:read.email

settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - agent_session_stopped
      - app_home_opened
      - app_mention
      - channel_left
      - channel_shared
      - channel_unshared
      - group_left
      - member_joined_channel
      - member_left_channel
      - message.channels
      - message.groups
      - message.im
      - message.mpim
      - user_change
  org_deploy_enabled: false
  token_rotation_enabled: false
