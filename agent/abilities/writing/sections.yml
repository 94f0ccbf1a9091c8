# A report's sections, in order. Each is a saved question, by its id or written out here.
# `covers` is the report's period, the time ahead of today, or neither. `line` is the columns of each item.
- {name: won, question: won_deals, covers: period, line: [deal, customer, amount]}
- {name: lost, question: lost_deals, covers: period, line: [deal, customer, amount]}
- name: moved
  covers: period
  line: [deal, move, rep]
  is_history: true
  question:
    id: stage_changes
    title: {en: Stage changes, zh: 阶段变化}
    needs: opportunity_changes
    filters: {person: o.owner_id, period: h.changed_on}
    sql: |
      SELECT o.name AS deal, COALESCE(h.old_value, '?') || ' → ' || h.new_value AS move, p.name AS rep
      FROM opportunity_changes AS h
      JOIN opportunities AS o ON o.id = h.opportunity_id
      LEFT JOIN people AS p ON p.id = o.owner_id
      WHERE h.field = 'stage' AND (o.status = 'open' OR h.changed_on < o.closed_on) AND {filters}
      ORDER BY h.changed_on DESC, h.id
    totals: |
      SELECT COUNT(DISTINCT o.id) AS deals
      FROM opportunity_changes AS h JOIN opportunities AS o ON o.id = h.opportunity_id
      WHERE h.field = 'stage' AND (o.status = 'open' OR h.changed_on < o.closed_on) AND {filters}
- {name: calls, question: calls, covers: period, line: [customer, started_at, rep, summary]}
- name: done
  covers: period
  line: [task, customer, rep]
  question:
    id: tasks_done
    title: {en: Tasks done, zh: 已完成的任务}
    needs: tasks
    filters: {person: t.owner_id, period: t.done_on}
    sql: |
      SELECT t.title AS task, c.name AS customer, p.name AS rep, t.done_on
      FROM tasks AS t
      LEFT JOIN customers AS c ON c.id = t.customer_id
      LEFT JOIN people AS p ON p.id = t.owner_id
      WHERE {filters} ORDER BY t.done_on DESC, t.id
    totals: SELECT COUNT(*) AS tasks FROM tasks AS t WHERE {filters}
- {name: overdue, question: overdue_tasks, line: [task, customer, rep, due_on]}
- name: meetings
  covers: ahead
  line: [customer, starts_at, rep, summary]
  question:
    id: meetings_ahead
    title: {en: Planned meetings, zh: 计划中的会议}
    needs: planned_meetings
    filters: {person: m.owner_id, period: m.starts_at}
    sql: |
      SELECT c.name AS customer, m.starts_at, p.name AS rep, m.summary
      FROM planned_meetings AS m
      LEFT JOIN customers AS c ON c.id = m.customer_id
      LEFT JOIN people AS p ON p.id = m.owner_id
      WHERE {filters} ORDER BY m.starts_at, m.id
    totals: SELECT COUNT(*) AS meetings FROM planned_meetings AS m WHERE {filters}
- {name: due, question: open_tasks, covers: ahead, line: [task, customer, rep, due_on]}
- {name: closing, question: closing, covers: ahead, line: [deal, stage, amount, expected_close_on]}
- {name: risk, question: at_risk, line: [customer, level, amount, next_step]}
