thumbs_up: {label: 👍, noted: 已记为有帮助，谢谢。}
thumbs_down: {label: 👎, noted: 已记为没帮助，谢谢。}
