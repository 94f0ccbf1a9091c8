thumbs_up: {label: 👍, noted: Noted as helpful. Thank you.}
thumbs_down: {label: 👎, noted: Noted as unhelpful. Thank you.}
