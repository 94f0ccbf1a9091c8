echo:
  voice: 我听到的是：
  recording: 录音里说的是：
  photo: 图片上写的是：
  chat: 转发的内容是：
empty:
  voice: 这条语音里没有听到说话，请重新录一条，或者打字告诉我。
  recording: 这段录音里没有听到说话。
  photo: 这张图片里没有找到文字，请在光线好的地方靠近再拍一张。
  chat: 转发的内容里没有文字，其中的图片和文件请单独发给我。

no_speech: 这里还没有开通语音识别，我只能读文字。请打字告诉我，或请管理员设置 `SALESCOACH_SPEECH_MODEL`。
no_vision: 这里还没有开通图片识别，我只能读文字。请把内容打出来，或请管理员设置 `SALESCOACH_VISION_MODEL`。
no_model: 没有配置模型，我处理不了图片、录音和转发的聊天记录。管理员可以设置 `SALESCOACH_MODEL`。
too_many: 一条消息最多带 {limit} 个图片、录音或聊天记录，请分几次发送。
too_large: 文件超过了 {limit} MB，请发一个短一些或小一些的。
unknown_photo: 这张图片打不开，请用 JPEG、PNG、WebP 或 GIF 格式发送。
not_fetched: "没能取到这个附件。{reason}"
speech_failed: "语音识别服务出错了（{reason}）。请稍后重发，或者打字告诉我。"
vision_failed: "图片识别服务出错了（{reason}）。请稍后重发，或者把内容打出来。"
